import { startExport } from "~/domain/transfer/export/export.server";
import { pacedTo } from "~/web/backpressure.server";
import { CSV_TYPE, download } from "~/web/download.server";
import { guardResource } from "~/web/resource.server";

export const loader = guardResource(
  "admin",
  "/admin/data",
  async ({ request, actor, param, timeZone }) => {
    const { fileName, chunks } = await startExport({ actor, name: param("name"), timeZone });
    return download(fileName, CSV_TYPE, pacedTo(request, chunks));
  },
);

import { startExport } from "~/domain/transfer/export/export.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { CSV_TYPE, download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "staff:reports.read",
  "/admin/data",
  async ({ request, actor, param, timeZone }) => {
    const { fileName, chunks } = await startExport({ actor, name: param("name"), timeZone });
    return download(fileName, CSV_TYPE, pacedTo(request, chunks));
  },
);

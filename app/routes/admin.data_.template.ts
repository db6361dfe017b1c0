import { TEMPLATE_HEADER } from "~/domain/transfer/import/columns";
import { csvChunks } from "~/platform/csv.server";
import { CSV_TYPE, download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("staff:data.transfer", "/admin/data", () =>
  download("clients-template.csv", CSV_TYPE, csvChunks(TEMPLATE_HEADER, [])),
);

import { TEMPLATE_HEADER } from "~/domain/transfer/import/columns";
import { csvChunks } from "~/platform/csv.server";
import { CSV_TYPE, download } from "~/web/download.server";
import { guard } from "~/web/gate.server";

export const loader = guard("admin", () =>
  download("clients-template.csv", CSV_TYPE, csvChunks(TEMPLATE_HEADER, [])),
);

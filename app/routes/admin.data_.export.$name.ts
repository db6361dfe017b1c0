import { REPORTS_PATH } from "~/domain/reports/month-end/report";
import { isAccountingFile } from "~/domain/transfer/accounting/catalog";
import { startExport } from "~/domain/transfer/export/export.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { downloadForAccounting } from "~/web/pages/accounting-download.server";
import { CSV_TYPE, download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "staff:reports.read",
  ({ pathname }) => (isAccountingFile(pathname.split("/").at(-1)) ? REPORTS_PATH : "/admin/data"),
  async (visit) => {
    const { request, actor, param, timeZone } = visit;
    if (isAccountingFile(param("name"))) return downloadForAccounting(visit);
    const { fileName, chunks } = await startExport({ actor, name: param("name"), timeZone });
    return download(fileName, CSV_TYPE, pacedTo(request, chunks));
  },
);

import { REPORTS_PATH } from "~/domain/reports/month-end/report";
import { startReportExport } from "~/domain/transfer/export/report.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { reportRequest } from "~/web/pages/reports.server";
import { CSV_TYPE, download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("staff:reports.read", REPORTS_PATH, async (visit) => {
  const { fileName, chunks } = await startReportExport(reportRequest(visit));
  return download(fileName, CSV_TYPE, pacedTo(visit.request, chunks));
});

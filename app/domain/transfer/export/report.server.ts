import { transact } from "~/platform/db/client.server";
import { recordAudit } from "../../audit/record.server";
import { found } from "../../basics/errors";
import { openReport, reportNamed, type ReportRequest } from "../../reports/month-end/open.server";
import { describeDays } from "../../reports/month-end/period.server";
import type { ReportUnit, ReportValue } from "../../reports/month-end/report";
import { settings } from "../../settings/store.server";
import { type Columns, csvOfBatches, money } from "./table.server";

const HEADING_ENDS: Partial<Record<ReportUnit, string>> = {
  cents: " (currency)",
  minutes: " (minutes)",
  percent: " (%)",
};

/** The table that `filter.table` names, or else the report's own file. Records who took it. */
export async function startReportExport(
  request: ReportRequest,
): Promise<{ fileName: string; chunks: AsyncGenerator<string> }> {
  const { actor, name, period, filter } = request;
  const { tables, file = tables[0] } = await openReport(request);
  const table = filter.table
    ? found(
        tables.find((each) => each.name === filter.table),
        "list",
      )
    : file;

  const columns: Columns<ReportValue[]> = {};
  for (const [index, { header, unit }] of table.fileColumns.entries()) {
    columns[header + (HEADING_ENDS[unit] ?? "")] = ({ [index]: value }) =>
      unit === "cents" && typeof value === "number" ? money(value) : value;
  }
  const summary = `Exported the ${name} report for ${describeDays(period)}`;
  await transact((tx) => recordAudit(tx, { actor, action: "data.exported", summary }));
  // The two bases of tax have the same columns, so only its name tells their files apart.
  const { choice } = reportNamed(name);
  const chosen = choice?.options.slice(1).find(({ value }) => value === filter[choice.name]);
  const stem = chosen ? `${name}-${chosen.value}` : name;
  return {
    fileName: `${stem}-${table.name}-${period.from}-to-${period.to}.csv`,
    chunks: csvOfBatches(table.fileRows, columns)(settings().site.timeZone),
  };
}

/** The month-end reports as a reader gets them. */
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { SYSTEM } from "~/domain/access/principal";
import { REPORTS } from "~/domain/reports/month-end/catalog.server";
import { openReport, type ReportRequest } from "~/domain/reports/month-end/open.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import type { Filter, ReportValue } from "~/domain/reports/month-end/report";
import type { ReportTable } from "~/domain/reports/month-end/table.server";
import type { Days } from "~/domain/statements/period.server";
import { startReportExport } from "~/domain/transfer/export/report.server";

function request(name: string, days: Days, filter: Filter): ReportRequest {
  return { actor: SYSTEM, name, period: periodOf(days), filter };
}

/** A report's figures, by their labels. */
export async function reportFigures(
  name: string,
  days: Days,
  filter: Filter = {},
): Promise<Record<string, ReportValue>> {
  const { figures } = await openReport(request(name, days, filter));
  return Object.fromEntries(figures.map(({ label, value }) => [label, value]));
}

export async function reportFile(
  name: string,
  days: Days,
  filter: Filter = {},
): Promise<Record<string, string>[]> {
  const { chunks } = await startReportExport(request(name, days, filter));
  return parse(await text(chunks), { bom: true, columns: true });
}

/** These follow a renaming, a merge or a closed account, in closed periods too. */
const NAMES = ["Client", "Consultant"];

async function cellsOf({ fileColumns, fileRows }: ReportTable): Promise<ReportValue[][]> {
  const rows = [];
  for await (const batch of fileRows()) rows.push(...batch);
  return rows.map((row) => row.filter((_, index) => !NAMES.includes(fileColumns[index]!.header)));
}

/** Every view of every report, with the rows behind each of its figures and totals. */
export async function everyFigure(days: Days): Promise<Record<string, unknown>> {
  const views: Record<string, unknown> = {};
  for (const [name, { choice }] of REPORTS) {
    const filters: Filter[] = choice?.options.map(({ value }) => ({ [choice.name]: value })) ?? [
      {},
    ];
    for (const filter of filters) {
      const key = `${name} ${JSON.stringify(filter)}`;
      if (key in views) continue;
      const { figures, chart, tables, file } = await openReport(request(name, days, filter));
      const cells = await Promise.all([...tables, ...(file ? [file] : [])].map(cellsOf));
      views[key] = { figures, chart, cells };
      for (const { link } of figures) {
        if (typeof link === "object") filters.push({ ...filter, ...link });
      }
    }
  }
  return views;
}

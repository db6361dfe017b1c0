import { setImmediate as nextTurn } from "node:timers/promises";
import { db } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { found } from "../../basics/errors";
import { REPORTS } from "./catalog.server";
import type { Report, ReportQuery, Summary } from "./definition.server";
import type { ReportPeriod } from "./period.server";
import type { Figure, Filter, ShownReport } from "./report";

export interface ReportRequest extends ReportQuery {
  actor: Principal;
  name: string;
}

export function reportNamed(name: string): Report {
  return found(REPORTS.get(name), "report");
}

/** The filter with the report's choice made. */
export function withChoice({ choice }: Report, filter: Filter): Filter {
  if (!choice) return filter;
  const chosen = choice.options.find(({ value }) => value === filter[choice.name]);
  return { ...filter, [choice.name]: (chosen ?? choice.options[0])?.value };
}

/** A report's summary or, if the filter asks for them, the rows behind one of its figures. */
export async function openReport({ actor, name, period, filter }: ReportRequest): Promise<Summary> {
  authorize(actor, "reports.read");
  const report = reportNamed(name);
  const query = { period, filter: withChoice(report, filter) };
  if (!filter.rows) return report.summary(query);
  return { figures: [], tables: [found(await report.rows(query), "list")] };
}

export async function showReport(
  request: ReportRequest,
  pageOf: (table: string) => number,
): Promise<ShownReport> {
  const { figures, chart = null, tables, file } = await openReport(request);
  const shown = tables.filter(({ only }) => only !== "csv");
  const pages = await Promise.all(shown.map((table) => table.page(pageOf(table.name))));
  return { figures, chart, tables: pages, hasFile: file !== undefined };
}

export interface Headline {
  name: string;
  title: string;
  description: string;
  figures: Figure[];
}

export async function headlinesOf(actor: Principal, period: ReportPeriod): Promise<Headline[]> {
  authorize(actor, "reports.read");
  const headlines: Headline[] = [];
  // Archived rates count, since past periods have their tax.
  const hasEverTaxed = (await db.taxRate.count()) > 0;
  for (const [name, report] of REPORTS) {
    if (name === "tax" && !hasEverTaxed) continue;
    const figures = await report.headline({ period, filter: withChoice(report, {}) });
    headlines.push({ name, title: report.title, description: report.description, figures });
    await nextTurn();
  }
  return headlines;
}

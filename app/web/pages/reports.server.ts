import { DomainError } from "~/domain/basics/errors";
import {
  type ReconciliationStatus,
  reconciliationStatus,
} from "~/domain/reconciliation/daily/status.server";
import {
  type Headline,
  headlinesOf,
  reportNamed,
  type ReportRequest,
  showReport,
  withChoice,
} from "~/domain/reports/month-end/open.server";
import {
  describeDays,
  parseReportPeriod,
  quickPeriods,
  type ReportPeriod,
} from "~/domain/reports/month-end/period.server";
import type { Choice, Filter, ShownReport } from "~/domain/reports/month-end/report";
import { isClosed } from "~/domain/settings/books.server";
import type { NamedDays } from "~/domain/statements/period.server";
import type { Visit } from "../request/gate.server";
import { reportPageName } from "../shared/report-paths";
import { pageParam } from "../shared/urls";
import { closingOffer, type ClosingOffer } from "./close-books.server";

/** The period of `?from=&to=`. Throws a `DomainError` for dates that make none. */
export function periodParam({ searchParams }: URL): ReportPeriod {
  return parseReportPeriod({
    from: searchParams.get("from") ?? "",
    to: searchParams.get("to") ?? "",
  });
}

function filterIn({ searchParams }: URL): Filter {
  const isFilter = (name: string): boolean => !/^(from|to|_.*|.*-page)$/.test(name);
  return Object.fromEntries([...searchParams].filter(([name, value]) => value && isFilter(name)));
}

export function reportRequest({ actor, url, param }: Visit): ReportRequest {
  return { actor, name: param("name"), period: periodParam(url), filter: filterIn(url) };
}

export interface PickedPeriod {
  choices: NamedDays[];
  /** Null if the dates make no period, which `problem` then explains. */
  shown: (NamedDays & { isClosed: boolean }) | null;
  problem: string | null;
}

function pickPeriod(url: URL): PickedPeriod {
  const choices = quickPeriods();
  try {
    const { from, to } = periodParam(url);
    const shown = { from, to, label: describeDays({ from, to }), isClosed: isClosed(to) };
    return { choices, shown, problem: null };
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    return { choices, shown: null, problem: error.message };
  }
}

export interface OverviewPage {
  period: PickedPeriod;
  headlines: Headline[];
  closing: ClosingOffer | null;
  reconciliation: ReconciliationStatus | null;
}

export async function loadOverview({ actor, url, timeZone }: Visit): Promise<OverviewPage> {
  const period = pickPeriod(url);
  return {
    period,
    headlines: period.shown ? await headlinesOf(actor, periodParam(url)) : [],
    closing: period.shown && (await closingOffer(actor, period.shown.to, url)),
    reconciliation: await reconciliationStatus(actor, timeZone),
  };
}

export interface ReportPage {
  name: string;
  title: string;
  description: string;
  choice: Choice | null;
  filter: Filter;
  period: PickedPeriod;
  report: ShownReport | null;
}

export async function loadReport(visit: Visit): Promise<ReportPage> {
  const { url, param } = visit;
  const definition = reportNamed(param("name"));
  const { title, description, choice = null } = definition;
  const period = pickPeriod(url);
  const report =
    period.shown &&
    (await showReport(reportRequest(visit), (table) => pageParam(url, reportPageName(table))));
  const filter = withChoice(definition, filterIn(url));
  return { name: param("name"), title, description, choice, filter, period, report };
}

import { DomainError } from "~/domain/basics/errors";
import { balanceServiceIds } from "~/domain/catalog/store.server";
import { servicesOfClient } from "~/domain/reports/hours/held.server";
import { statementCsv } from "~/domain/statements/csv.server";
import type { StatementQuery } from "~/domain/statements/lines.server";
import { statementPdf } from "~/domain/statements/pdf.server";
import { type NamedDays, parsePeriod, usualPeriods } from "~/domain/statements/period.server";
import { type Statement, statementOf } from "~/domain/statements/summary.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { CSV_TYPE, download } from "../request/download.server";
import type { Visit } from "../request/gate.server";
import { choiceParam, pageParam } from "../shared/urls";

/** The statement that a URL asks for. Throws a `DomainError` for dates that make no period. */
function statementQuery({ actor, url, timeZone }: Visit, clientId: string): StatementQuery {
  const days = { from: url.searchParams.get("from") ?? "", to: url.searchParams.get("to") ?? "" };
  return {
    actor,
    clientId,
    period: parsePeriod(days, timeZone),
    service: choiceParam(url, "service", balanceServiceIds()),
  };
}

/** "statement-from-2027-03-01-to-2027-03-31" */
function statementFileName({ period, service }: StatementQuery): string {
  const parts = [service, period.from && `from-${period.from}`, period.to && `to-${period.to}`];
  return ["statement", ...parts].filter(Boolean).join("-");
}

export interface ShownStatement {
  periods: NamedDays[];
  /** The ids of those that it can be narrowed to. */
  services: string[];
  /** Null if the dates make no period, which `problem` then explains. */
  statement: Statement | null;
  problem: string | null;
}

export async function loadStatement(visit: Visit, clientId: string): Promise<ShownStatement> {
  const periods = usualPeriods(visit.timeZone);
  const services = await servicesOfClient(visit.actor, clientId);
  try {
    const statement = await statementOf(statementQuery(visit, clientId), pageParam(visit.url));
    return { periods, services, statement, problem: null };
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    return { periods, services, statement: null, problem: error.message };
  }
}

export function downloadStatement(visit: Visit, clientId: string, format: "csv" | "pdf"): Response {
  const query = statementQuery(visit, clientId);
  const fileName = `${statementFileName(query)}.${format}`;
  return format === "csv"
    ? download(fileName, CSV_TYPE, pacedTo(visit.request, statementCsv(query)))
    : download(fileName, PDF_TYPE, pacedTo(visit.request, statementPdf(query)));
}

import { serviceIds } from "~/domain/catalog/store.server";
import type { StatementQuery } from "~/domain/statements/lines.server";
import { parsePeriod } from "~/domain/statements/period.server";
import type { PortalVisit } from "../request/gate.server";
import { choiceParam } from "../shared/urls";

/** The statement that a URL asks for. Throws a `DomainError` for dates that make no period. */
export function statementQuery({ actor, url, timeZone }: PortalVisit): StatementQuery {
  const days = { from: url.searchParams.get("from") ?? "", to: url.searchParams.get("to") ?? "" };
  return {
    actor,
    clientId: actor.clientId,
    period: parsePeriod(days, timeZone),
    service: choiceParam(url, "service", serviceIds()),
  };
}

/** "statement-from-2027-03-01-to-2027-03-31" */
export function statementFileName({ period, service }: StatementQuery): string {
  const parts = [service, period.from && `from-${period.from}`, period.to && `to-${period.to}`];
  return ["statement", ...parts].filter(Boolean).join("-");
}

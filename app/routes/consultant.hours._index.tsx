import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { DomainError } from "~/domain/basics/errors";
import { clientBalances } from "~/domain/reports/hours/held.server";
import { usualPeriods } from "~/domain/statements/period.server";
import { statementOf } from "~/domain/statements/summary.server";
import { Notice } from "~/ui/kit/notice";
import { Balances } from "~/ui/portal/balances";
import { NoHours } from "~/ui/portal/hours-cards";
import { StatementFilters } from "~/ui/portal/statement-filters";
import { StatementView } from "~/ui/portal/statement-view";
import { statementQuery } from "~/web/pages/statement-query.server";
import { guard } from "~/web/request/gate.server";
import { pageParam } from "~/web/shared/urls";

export const loader = guard("user:hours.read", async (visit) => {
  const balances = await clientBalances(visit.actor);
  const periods = usualPeriods(visit.timeZone);
  try {
    const statement = await statementOf(statementQuery(visit), pageParam(visit.url));
    return json({ balances, periods, statement, problem: null });
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    return json({ balances, periods, statement: null, problem: error.message }, 400);
  }
});

export default function StatementPage(): ReactNode {
  const { balances, periods, statement, problem } = useLoaderData<typeof loader>();
  if (statement?.isBlank) return <NoHours title="Your statement starts with your first purchase" />;
  return (
    <>
      {balances.length > 0 && <Balances balances={balances} />}
      <StatementFilters periods={periods} shown={statement?.filter} />
      {statement ? (
        <StatementView statement={statement} />
      ) : (
        <div role="alert">
          <Notice tone="red">{problem}</Notice>
        </div>
      )}
    </>
  );
}

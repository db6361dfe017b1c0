import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientBalances } from "~/domain/reports/hours/held.server";
import { Balances } from "~/ui/portal/balances";
import { NoHours } from "~/ui/portal/hours-cards";
import { StatementPanel } from "~/ui/portal/statement-panel";
import { loadStatement } from "~/web/pages/statement-query.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("user:hours.read", async (visit) => {
  const balances = await clientBalances(visit.actor);
  const shown = await loadStatement(visit, visit.actor.clientId);
  return json({ balances, ...shown }, shown.problem ? 400 : 200);
});

export default function StatementPage(): ReactNode {
  const { balances, ...shown } = useLoaderData<typeof loader>();
  if (shown.statement?.isBlank)
    return <NoHours title="Your statement starts with your first purchase" />;
  return (
    <>
      {balances.length > 0 && <Balances balances={balances} />}
      <StatementPanel path="/consultant/hours" {...shown} />
    </>
  );
}

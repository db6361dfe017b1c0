import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Clock, ReceiptText, Wallet } from "lucide-react";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { billingOf } from "~/domain/reports/billing.server";
import { ButtonLink } from "~/ui/kit/button";
import { EmptyState } from "~/ui/kit/empty-state";
import { Tabs } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { StatGrid, StatTile } from "~/ui/kit/stat-tile";
import { OrdersTable } from "~/ui/portal/orders-table";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Billing");

export const loader = guard("user:orders.read", async ({ actor, url }) => {
  const status = choiceParam(url, "status", ["open", "paid", "cancelled"]);
  return json({
    status,
    ...(await billingOf(actor, actor.clientId, { status, page: pageParam(url) })),
  });
});

const VIEWS = [
  { label: "All", status: undefined },
  { label: "Unpaid", status: "open" },
  { label: "Paid", status: "paid" },
  { label: "Cancelled", status: "cancelled" },
];

function NoOrders({ hasOthers }: { hasOthers: boolean }): ReactNode {
  if (hasOthers) return <EmptyState icon={ReceiptText} title="No orders of this kind" />;
  return (
    <EmptyState
      icon={ReceiptText}
      title="No orders yet"
      action={<ButtonLink to="/consult">Buy Consulting Time</ButtonLink>}
    >
      Each purchase appears here with its invoice or receipt. Add your billing details in Settings
      first if you want them printed on it.
    </EmptyState>
  );
}

export default function Billing(): ReactNode {
  const { status, orders, spentCents, openCents, orderCount } = useLoaderData<typeof loader>();
  const hasOrders = orders.total > 0 || Boolean(status);
  const tabs = VIEWS.map((view) => ({
    label: view.label,
    to: withQuery("/consultant/billing", { status: view.status }),
    isCurrent: view.status === status,
  }));
  return (
    <Page
      title="Billing"
      description="Your orders, payments, invoices and receipts."
      actions={
        <ButtonLink to="/consultant/settings#billing" variant="secondary">
          Edit Billing Details
        </ButtonLink>
      }
    >
      {hasOrders && (
        <>
          <StatGrid columns={3}>
            <StatTile label="Total Spent" icon={Wallet} value={formatMoney(spentCents)} />
            <StatTile label="Unpaid" icon={Clock} value={formatMoney(openCents)} />
            <StatTile label="Orders" icon={ReceiptText} value={orderCount} />
          </StatGrid>
          <Tabs label="Orders by status" tabs={tabs} />
        </>
      )}
      <OrdersTable list={orders} empty={<NoOrders hasOthers={hasOrders} />} />
    </Page>
  );
}

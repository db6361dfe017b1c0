import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { can } from "~/domain/access/permissions";
import { dashboardOf } from "~/domain/reports/dashboard.server";
import { unbilledFor } from "~/domain/reports/work/unbilled-list.server";
import { VerifyNotice } from "~/ui/account/verify-notice";
import { useRoot } from "~/ui/hooks/use-root";
import { Page } from "~/ui/kit/page";
import { Section } from "~/ui/kit/section";
import { DashboardTiles } from "~/ui/portal/dashboard-stats";
import { HoursCards, NoHours } from "~/ui/portal/hours-cards";
import { OrderNotices } from "~/ui/portal/order-notices";
import { RetainerGlances } from "~/ui/portal/retainer-glances";
import { UpcomingSessions } from "~/ui/portal/upcoming-sessions";
import { OpenQuotesNotice } from "~/ui/quotes/quote-parts";
import { QuickOrder } from "~/ui/shop/quick-order";
import { NewReplies } from "~/ui/tickets/new-replies";
import { UnbilledNotice } from "~/ui/work/unbilled";
import { loadQuickOrder } from "~/web/pages/payment-return.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Dashboard");

export const loader = guard("user:hours.read", async (visit) => {
  const quickOrder = can(visit.actor, "orders.pay") ? await loadQuickOrder(visit) : null;
  const unbilled = await unbilledFor(visit.actor, visit.actor.clientId);
  return json({ quickOrder, unbilled, ...(await dashboardOf(visit.actor)) });
});

export default function Dashboard(): ReactNode {
  const { stats, lots, next, pending, quickOrder, unreadReplies, unbilled, retainers } =
    useLoaderData<typeof loader>();
  const { user } = useRoot();
  return (
    <Page title="Dashboard" description={`Welcome, ${user?.firstName}.`}>
      <VerifyNotice />
      <OrderNotices {...stats} />
      <OpenQuotesNotice />
      <UnbilledNotice unbilled={unbilled} />
      <NewReplies {...unreadReplies} />
      <DashboardTiles stats={stats} />
      <RetainerGlances retainers={retainers} />
      <UpcomingSessions next={next} pending={pending} />
      <Section title="Purchased Hours" more={{ to: "hours/purchases", label: "All purchases" }}>
        {lots.length > 0 ? (
          <HoursCards lots={lots} />
        ) : (
          <NoHours title="No hours in your balance" />
        )}
      </Section>
      {quickOrder && <QuickOrder offer={quickOrder} />}
    </Page>
  );
}

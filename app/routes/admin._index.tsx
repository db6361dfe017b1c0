import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import clsx from "clsx";
import { Activity, Banknote, CalendarDays, CreditCard, Timer, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { can } from "~/domain/access/permissions";
import { formatMoney } from "~/domain/basics/format";
import { overview } from "~/domain/reports/overview.server";
import { todayOf } from "~/domain/reports/today.server";
import { setupChecklist } from "~/domain/setup/checklist.server";
import { CHECKLIST_PATH } from "~/domain/setup/line";
import { AttentionList } from "~/ui/admin/overview/attention-list";
import { SetupChecklist } from "~/ui/admin/overview/checklist";
import { OwedHoursCard } from "~/ui/admin/overview/owed-hours-card";
import { RevenueCard } from "~/ui/admin/overview/revenue-card";
import { TodayCard } from "~/ui/admin/overview/today";
import { Page } from "~/ui/kit/page";
import { StatGrid, StatTile } from "~/ui/kit/stat-tile";
import { testMailForm, waiveForm } from "~/web/pages/setup.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Overview");

export const loader = guard("staff:sessions.read", async ({ actor, timeZone, url }) => {
  const evenIfDone = url.searchParams.has("checklist");
  return json({
    checklist: await setupChecklist(actor, { evenIfDone }),
    asksForChecklist: evenIfDone,
    today: await todayOf(actor, timeZone),
    staffId: can(actor, "schedule.oversee") ? null : actor.id,
    ...(await overview(actor)),
  });
});

export const action = guard("staff:site.manage", (visit) =>
  handleForms(visit, { waive: waiveForm, testMail: testMailForm(visit.user, CHECKLIST_PATH) }),
);

export default function OverviewPage(): ReactNode {
  const { checklist, asksForChecklist, today, staffId, counts, money, attention } =
    useLoaderData<typeof loader>();
  const count = (name: keyof typeof counts): string => counts[name].toLocaleString("en-US");
  return (
    <Page title="Overview" description="How the business stands, and what is waiting for you.">
      {checklist && (
        <SetupChecklist checklist={checklist} isAskedFor={asksForChecklist} today={today} />
      )}
      {today && <TodayCard today={today} />}
      <StatGrid columns={money ? 3 : undefined}>
        <StatTile label="Total Users" value={count("users")} icon={UsersRound} />
        <StatTile label="Consultation Sessions" value={count("sessions")} icon={CalendarDays} />
        <StatTile label="Timer Sessions" value={count("timers")} icon={Timer} />
        {money && (
          <>
            <StatTile
              label="Payments"
              value={money.paymentCount.toLocaleString("en-US")}
              icon={CreditCard}
            />
            <StatTile
              label="Total Revenue"
              value={formatMoney(money.revenueCents)}
              note="Less refunds, without test orders"
              icon={Banknote}
            />
          </>
        )}
        <StatTile
          label="Active Sessions"
          value={count("runningTimers")}
          note="Timers running now"
          icon={Activity}
        />
      </StatGrid>
      <div className={clsx("grid gap-6", money && "md:grid-cols-2")}>
        <AttentionList attention={attention} staffId={staffId} />
        {money && <OwedHoursCard owed={money.owed} />}
      </div>
      {money && <RevenueCard months={money.revenueMonths} />}
    </Page>
  );
}

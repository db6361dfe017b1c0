import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Gift, NotebookPen, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { can } from "~/domain/access/permissions";
import { paymentThrough } from "~/domain/payments/received.server";
import { hoursOverview } from "~/domain/reports/hours/admin-list.server";
import { offScheduleStart, sessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import { SESSION_FILTERS } from "~/domain/sessions/status";
import { HoursTab } from "~/ui/admin/hours/hours-tab";
import { PaymentReturn } from "~/ui/admin/sessions/payment-return";
import { SessionsTab } from "~/ui/admin/sessions/sessions-tab";
import { StartDialog } from "~/ui/admin/sessions/start-dialog";
import { useStaffCan } from "~/ui/hooks/use-can";
import { DialogLink } from "~/ui/kit/dialog";
import { Tabs } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { quickAdjustmentForms, timerForms } from "~/web/pages/session-management.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, searchParam, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Session Management");

export const loader = guard("staff:sessions.read", async ({ actor, url }) => {
  const query = { search: searchParam(url), page: pageParam(url) };
  const filter = choiceParam(url, "status", SESSION_FILTERS);
  const showsHours = url.searchParams.get("tab") === "hours";
  const returned = choiceParam(url, "payment", ["success", "cancelled"]);
  const staffId = url.searchParams.get("staff") || undefined;
  const startId = url.searchParams.get("start");
  return json({
    search: query.search,
    hours: showsHours
      ? await hoursOverview(actor, { ...query, showsDeleted: filter === "deleted" })
      : null,
    sessions: showsHours ? null : await sessionsOverview(actor, { ...query, filter, staffId }),
    payment:
      returned === "success" && can(actor, "orders.read")
        ? await paymentThrough(actor, url.searchParams.get("session_id"))
        : null,
    starting: startId ? await offScheduleStart(actor, startId) : null,
    wasCancelled: returned === "cancelled",
  });
});

export const action = guard("staff:sessions.run", (visit) =>
  handleForms(visit, { ...timerForms(visit.url), ...quickAdjustmentForms(visit.url) }),
);

function PageActions({ showsHours }: { showsHours: boolean }): ReactNode {
  const staffCan = useStaffCan();
  if (!staffCan(showsHours ? "hours.adjust" : "sessions.run")) return null;
  if (showsHours) {
    return (
      <DialogLink to="grant" size="md" variant="primary">
        <Gift /> Grant Hours
      </DialogLink>
    );
  }
  return (
    <>
      <DialogLink to="log" size="md">
        <NotebookPen /> Log Work
      </DialogLink>
      <DialogLink to="new" size="md" variant="primary">
        <Plus /> Pay-Afterwards Session
      </DialogLink>
    </>
  );
}

export default function SessionManagement(): ReactNode {
  const {
    search: q,
    hours,
    sessions,
    payment,
    wasCancelled,
    starting,
  } = useLoaderData<typeof loader>();
  const tabs = [
    { label: "Consulting Sessions", to: withQuery("/admin/sessions", { q }), isCurrent: !hours },
    {
      label: "Purchased Hours",
      to: withQuery("/admin/sessions", { tab: "hours", q }),
      isCurrent: !sessions,
    },
  ];
  return (
    <Page
      title="Session Management"
      description="Time each call, and account for every minute that clients have bought."
      actions={<PageActions showsHours={hours !== null} />}
    >
      <PaymentReturn payment={payment} wasCancelled={wasCancelled} />
      <Tabs label="Session management" tabs={tabs} />
      {sessions && <SessionsTab {...sessions} />}
      {hours && <HoursTab {...hours} />}
      {starting && <StartDialog {...starting} />}
      <Outlet />
    </Page>
  );
}

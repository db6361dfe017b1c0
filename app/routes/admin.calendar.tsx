import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { loadAgenda } from "~/domain/scheduling/agenda.server";
import { calendarFlags } from "~/domain/scheduling/flags.server";
import { loadWeek } from "~/domain/scheduling/week.server";
import { settings } from "~/domain/settings/store.server";
import { DaySchedule } from "~/ui/admin/calendar/day-schedule";
import { MonthAgenda } from "~/ui/admin/calendar/month-agenda";
import { SchedulerLinks } from "~/ui/admin/calendar/scheduler-links";
import { TeamSwitch } from "~/ui/admin/calendar/team-switch";
import { WeekGrid } from "~/ui/admin/calendar/week-grid";
import { FlagList } from "~/ui/admin/flag-list";
import { ButtonLink } from "~/ui/kit/button";
import { Page } from "~/ui/kit/page";
import { useQueryLink } from "~/ui/scheduling/use-query-link";
import { removeBlockForm } from "~/web/pages/calendar.server";
import { resolveFlagForm } from "~/web/pages/flags.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Calendar");

export const loader = guard("staff:calendar.manage", async ({ actor, url, timeZone }) => {
  const query = Object.fromEntries(url.searchParams);
  const load = query.view === "week" ? loadWeek : loadAgenda;
  return json({
    view: await load(actor, query, timeZone),
    flags: await calendarFlags(actor),

    usesCalendly: settings().calendly.enabled,
  });
});

export const action = guard("staff:calendar.manage", (visit) =>
  handleForms(visit, { resolve: resolveFlagForm(visit.url), remove: removeBlockForm(visit.url) }),
);

function ViewSwitch({ isWeek }: { isWeek: boolean }): ReactNode {
  const linkWith = useQueryLink();
  const views = [
    { label: "Month", view: null, isCurrent: !isWeek },
    { label: "Week", view: "week", isCurrent: isWeek },
  ];
  return (
    <nav aria-label="View" className="flex gap-1 rounded-full border bg-white p-1">
      {views.map(({ label, view, isCurrent }) => (
        <ButtonLink
          key={label}
          to={linkWith({ view })}
          size="sm"
          variant={isCurrent ? "primary" : "ghost"}
          aria-current={isCurrent ? "page" : undefined}
        >
          {label}
        </ButtonLink>
      ))}
    </nav>
  );
}

export default function Calendar(): ReactNode {
  const { view, flags, usesCalendly } = useLoaderData<typeof loader>();
  const isWeek = "axis" in view;
  return (
    <Page
      title="Calendar"
      description="Sessions, internal events and the time that is still free."
      actions={<ViewSwitch isWeek={isWeek} />}
    >
      <FlagList flags={flags} />
      <TeamSwitch team={view.team} offersAll />
      {isWeek ? (
        <>
          <WeekGrid week={view} />
          <DaySchedule day={view.picked} today={view.today} entries={view.entries} />
        </>
      ) : (
        <MonthAgenda {...view} />
      )}
      <SchedulerLinks usesCalendly={usesCalendly} calendarId={view.team.managed} />
      <Outlet />
    </Page>
  );
}

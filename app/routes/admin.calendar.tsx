import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { CalendarCheck, CalendarDays, CalendarRange, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { openFlags } from "~/domain/audit/flags.server";
import { formatHours } from "~/domain/basics/format";
import { loadAgenda } from "~/domain/scheduling/agenda.server";
import { settings } from "~/domain/settings/store.server";
import { DaySchedule } from "~/ui/admin/calendar/day-schedule";
import { SchedulerLinks } from "~/ui/admin/calendar/scheduler-links";
import { FlagList } from "~/ui/admin/flag-list";
import { Card } from "~/ui/kit/card";
import { Page } from "~/ui/kit/page";
import { StatGrid, StatTile } from "~/ui/kit/stat-tile";
import { MonthGrid } from "~/ui/scheduling/month-grid";
import { removeBlockForm } from "~/web/pages/calendar.server";
import { resolveFlagForm } from "~/web/pages/flags.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Calendar");

export const loader = guard("staff:calendar.manage", async ({ actor, url, timeZone }) => {
  const agenda = await loadAgenda(actor, Object.fromEntries(url.searchParams), timeZone);
  const flags = await openFlags(actor, "calendar");
  return json({ ...agenda, flags, usesCalendly: settings().calendly.enabled });
});

export const action = guard("staff:calendar.manage", (visit) =>
  handleForms(visit, { resolve: resolveFlagForm(visit.url), remove: removeBlockForm(visit.url) }),
);

export default function Calendar(): ReactNode {
  const { grid, entries, tiles, flags, usesCalendly } = useLoaderData<typeof loader>();
  return (
    <Page title="Calendar" description="Sessions, internal events and the time that is still free.">
      <FlagList flags={flags} />
      <StatGrid>
        <StatTile
          label="Today's Sessions"
          value={tiles.today}
          note="Booked or held"
          icon={CalendarDays}
        />
        <StatTile
          label="This Week"
          value={tiles.week}
          note="Sessions, Sunday to Saturday"
          icon={CalendarRange}
        />
        <StatTile
          label="Available Slots"
          value={tiles.freeSlots}
          note="Half hours in the next 7 days"
          icon={CalendarCheck}
        />
        <StatTile
          label="Total Hours"
          value={formatHours(tiles.weekMinutes)}
          note="Booked this week"
          icon={Clock}
        />
      </StatGrid>
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[24rem_1fr]">
        <Card>
          <MonthGrid view={grid} purpose="agenda" />
        </Card>
        <DaySchedule grid={grid} entries={entries} />
      </div>
      <SchedulerLinks usesCalendly={usesCalendly} />
      <Outlet />
    </Page>
  );
}

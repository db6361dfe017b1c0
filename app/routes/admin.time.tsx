import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { dateAt } from "~/domain/basics/days";
import { dayOfWork } from "~/domain/reports/work/day.server";
import { timesheetOf } from "~/domain/reports/work/timesheet.server";
import { gridOf, teamWeek } from "~/domain/reports/work/week.server";
import { now } from "~/platform/clock";
import { DialogLink } from "~/ui/kit/dialog";
import { DayList } from "~/ui/work/day-list";
import { SheetToolbar } from "~/ui/work/sheet-toolbar";
import { TeamWeek } from "~/ui/work/team-week";
import { TimeGrid } from "~/ui/work/time-grid";
import { TimeLayout } from "~/ui/work/time-layout";
import { DESK_TIMER_FORMS } from "~/web/pages/desk-timer.server";
import { weekForm } from "~/web/pages/week-grid.server";
import { dayParam } from "~/web/pages/work-entry.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Time");

export const loader = guard("staff:sessions.read", async (visit) => {
  const { actor, url, timeZone } = visit;
  const sheet = await timesheetOf(actor, {
    staff: url.searchParams.get("staff") || null,
    date: dayParam(visit),
  });
  const isWeek = url.searchParams.get("view") === "week";
  return json({
    sheet,
    today: dateAt(now(), timeZone),
    day: isWeek ? null : await dayOfWork(actor, sheet, pageParam(url)),
    grid: isWeek && sheet.staffId ? await gridOf(actor, sheet.staffId, sheet.date) : null,
    team: isWeek && !sheet.staffId ? await teamWeek(sheet) : null,
  });
});

export const action = guard("staff:work.log", (visit) =>
  handleForms(visit, { week: weekForm(visit), ...DESK_TIMER_FORMS }),
);

export default function TimePage(): ReactNode {
  const { sheet, today, day, grid, team } = useLoaderData<typeof loader>();
  return (
    <TimeLayout
      current={day ? "day" : "week"}
      actions={
        sheet.canAdd && (
          <DialogLink to="new" size="md" variant="primary">
            <Plus /> Add Work
          </DialogLink>
        )
      }
    >
      <SheetToolbar sheet={sheet} today={today} isWeek={!day} />
      {day && <DayList sheet={sheet} today={today} {...day} />}
      {grid && (
        <TimeGrid
          key={`${sheet.staffId} ${sheet.days[0]?.date}`}
          sheet={sheet}
          today={today}
          rows={grid}
        />
      )}
      {team && <TeamWeek sheet={sheet} today={today} people={team} />}
      <Outlet />
    </TimeLayout>
  );
}

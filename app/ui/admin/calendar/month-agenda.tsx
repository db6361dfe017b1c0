import { CalendarCheck, CalendarDays, CalendarRange, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import { weekdayNames } from "~/domain/basics/formats";
import type { Agenda } from "~/domain/scheduling/agenda.server";
import { Card } from "../../kit/card";
import { StatGrid, StatTile } from "../../kit/stat-tile";
import { MonthGrid } from "../../scheduling/month-grid";
import { DaySchedule } from "./day-schedule";

export function MonthAgenda({ grid, entries, tiles }: Agenda): ReactNode {
  return (
    <>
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
          note={`Sessions, ${weekdayNames()[0]} to ${weekdayNames()[6]}`}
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
        <DaySchedule day={grid.picked ?? grid.today} today={grid.today} entries={entries} />
      </div>
    </>
  );
}

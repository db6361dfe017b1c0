import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { formatCount, formatDate } from "~/domain/basics/format";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import { formatClock } from "~/domain/calendars/clock";
import { EVERYONE } from "~/domain/calendars/names";
import type { Band } from "~/domain/scheduling/week-layout";
import type { Week, WeekDay } from "~/domain/scheduling/week.server";
import { useRoot } from "../../hooks/use-root";
import { ButtonLink } from "../../kit/button";
import { CARD_CLASS } from "../../kit/card";
import { formatDay } from "../../scheduling/month-grid";
import { useQueryLink } from "../../scheduling/use-query-link";
import { AllDayEntry, bandStyle, TimedBlock } from "./week-entry";

const REM_AN_HOUR = 4.75;
const MAX_WEIGHT = 4;

/** A phone has one wide column, for the picked day. A wider card has all seven. */
const ROW_CLASS = "grid grid-cols-[3.25rem_minmax(0,1fr)] @2xl:grid-cols-(--week-columns)";

interface DayProps {
  week: Week;
  day: WeekDay;
}

function useDayLink(): (date: string) => string {
  const linkWith = useQueryLink();
  return (day) => linkWith({ day, month: null });
}

function columnClass({ week, day }: DayProps): string {
  return clsx("min-w-0 border-l", day.date !== week.picked && "hidden @2xl:block");
}

/** A day with entries side by side gets more of the width, and a closed, empty one less. */
function columnsOf(days: WeekDay[]): string {
  const weights = days.map(({ open, timed, allDay }) => {
    const lanes = Math.max(1, ...timed.map(({ laneCount }) => laneCount));
    return open.length + timed.length + allDay.length === 0
      ? 0.5
      : (1 + Math.min(lanes, MAX_WEIGHT)) / 2;
  });
  return `3.5rem ${weights.map((weight) => `minmax(3rem,${weight}fr)`).join(" ")}`;
}

function Toolbar({ week }: { week: Week }): ReactNode {
  const dayLink = useDayLink();
  const { timeZone } = useRoot();
  const [first = week.picked] = week.days.map(({ date }) => date);
  const last = week.days.at(-1)?.date ?? first;
  const from =
    first.slice(0, 4) === last.slice(0, 4)
      ? formatDate(first).replace(/,.*/, "")
      : formatDate(first);
  const turn = "grid size-10 place-items-center rounded-full hover:bg-sand";
  return (
    <div className="flex flex-wrap items-center gap-x-1 gap-y-2 p-4 sm:px-5">
      <div className="mr-auto">
        <h2 className="text-lg sm:text-xl">
          {from} – {formatDate(last)}
        </h2>
        <p className="text-sm text-muted">Times in {timeZoneLabel(timeZone)}</p>
      </div>
      <div className="flex items-center gap-1">
        <ButtonLink to={dayLink(week.today)} preventScrollReset size="sm" variant="secondary">
          Today
        </ButtonLink>
        <Link
          to={dayLink(week.previous)}
          preventScrollReset
          aria-label="Previous week"
          className={turn}
        >
          <ChevronLeft className="size-5" />
        </Link>
        <Link to={dayLink(week.next)} preventScrollReset aria-label="Next week" className={turn}>
          <ChevronRight className="size-5" />
        </Link>
      </div>
    </div>
  );
}

function DayHeading({ week, day }: DayProps): ReactNode {
  const { date, timed, allDay } = day;
  const count = timed.length + allDay.length;
  const isPicked = date === week.picked;
  return (
    <Link
      to={useDayLink()(date)}
      preventScrollReset
      aria-label={`${formatDay(date)}, ${formatCount(count, "event")}`}
      aria-current={isPicked ? "date" : undefined}
      className="group grid justify-items-center gap-1 pb-1.5 -outline-offset-2"
    >
      <span className="text-xs font-semibold text-muted">{formatDay(date).slice(0, 3)}</span>
      <span
        className={clsx(
          "grid size-9 place-items-center rounded-full font-display text-lg font-semibold tabular-nums",
          isPicked ? "bg-ink text-white" : "group-hover:bg-sand",
          !isPicked && date === week.today && "bg-lime",
        )}
      >
        {Number(date.slice(-2))}
      </span>
      <span className={clsx("size-1.5 rounded-full @2xl:hidden", count > 0 && "bg-brand")} />
    </Link>
  );
}

function AllDayCell({ week, day }: DayProps): ReactNode {
  const to = useDayLink()(day.date);
  return (
    <div className={clsx(columnClass({ week, day }), "space-y-0.5 p-0.5")}>
      {day.clocksGo && (
        <p className="px-1 py-1 text-xs leading-4 text-muted">Clocks go {day.clocksGo}</p>
      )}
      {day.allDay.map((entry) => (
        <AllDayEntry key={entry.id} entry={entry} team={week.team} to={to} />
      ))}
    </div>
  );
}

function DayColumn({ week, day }: DayProps): ReactNode {
  const { axis, nowMinute } = week;
  const to = useDayLink()(day.date);
  const showsNow = day.date === week.today && nowMinute >= axis.from && nowMinute < axis.to;
  return (
    <div className={clsx(columnClass({ week, day }), "relative bg-paper")}>
      {day.open.map((band) => (
        <div
          key={band.from}
          style={bandStyle(band, axis)}
          className="absolute inset-x-0 bg-white"
        />
      ))}
      <div
        style={{ backgroundSize: `100% ${REM_AN_HOUR}rem` }}
        className="absolute inset-0 bg-[linear-gradient(var(--color-line)_1px,transparent_1px)]"
      />
      {day.timed.length > 0 && (
        <ul aria-label={formatDay(day.date)} className="absolute inset-y-0 right-0 left-0.5">
          {day.timed.map((entry) => (
            <TimedBlock key={entry.id} entry={entry} team={week.team} to={to} axis={axis} />
          ))}
        </ul>
      )}
      {showsNow && (
        <div
          style={bandStyle({ from: nowMinute, to: nowMinute }, axis)}
          className="pointer-events-none absolute inset-x-0 border-t-2 border-danger"
        >
          <span className="absolute -top-1.5 -left-1 size-2.5 rounded-full bg-danger" />
        </div>
      )}
    </div>
  );
}

function TimeAxis({ axis }: { axis: Band }): ReactNode {
  const hours = Array.from(
    { length: (axis.to - axis.from) / 60 },
    (_, index) => axis.from + index * 60,
  );
  return (
    <div aria-hidden className="pr-2 text-right text-xs whitespace-nowrap text-muted tabular-nums">
      {hours.map((minute) => (
        <p
          key={minute}
          style={{ height: `${REM_AN_HOUR}rem` }}
          className="not-first:-translate-y-2"
        >
          {formatClock(minute).replace(":00 ", " ")}
        </p>
      ))}
    </div>
  );
}

/** A week against a time axis. Every entry links to its place in the day's schedule. */
export function WeekGrid({ week }: { week: Week }): ReactNode {
  const { days, team } = week;
  const hasTop = ({ allDay, clocksGo }: WeekDay): boolean => allDay.length > 0 || clocksGo !== null;
  const isWholeTeam = team.options.length > 0 && team.chosen === EVERYONE;
  return (
    <section
      style={{ "--week-columns": columnsOf(days) } as CSSProperties}
      className={clsx(CARD_CLASS, "@container")}
    >
      <Toolbar week={week} />
      <nav
        aria-label="Days of the week"
        className="grid grid-cols-7 border-b @2xl:grid-cols-(--week-columns)"
      >
        <span className="hidden @2xl:block" />
        {days.map((day) => (
          <DayHeading key={day.date} week={week} day={day} />
        ))}
      </nav>
      {days.some(hasTop) && (
        <div className={clsx(ROW_CLASS, "border-b")}>
          <p className="py-1.5 pr-2 text-right text-xs text-muted">All day</p>
          {days.map((day) => (
            <AllDayCell key={day.date} week={week} day={day} />
          ))}
        </div>
      )}
      <div className={ROW_CLASS}>
        <TimeAxis axis={week.axis} />
        {days.map((day) => (
          <DayColumn key={day.date} week={week} day={day} />
        ))}
      </div>
      <p className="border-t px-4 py-3 text-sm text-muted sm:px-5">
        {isWholeTeam
          ? "Shaded time is outside everybody's hours. Choose a person to see their busy calendars too."
          : "Shaded time is outside the bookable hours."}
      </p>
    </section>
  );
}

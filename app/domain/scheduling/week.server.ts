import { now } from "~/platform/clock";
import type { Principal } from "../access/principal";
import {
  addDays,
  dateAt,
  type Day,
  minuteAt,
  MINUTES_IN_DAY,
  monthOf,
  spanOfDates,
  weekAround,
} from "../basics/days";
import { formatInstant } from "../basics/format";
import {
  clip,
  type Interval,
  mergeIntervals,
  minutesIn,
  overlaps,
  widen,
  without,
} from "../basics/interval";
import { formatClock } from "../calendars/clock";
import { takenIn } from "../calendars/free-time.server";
import { openingsAround } from "../calendars/slots";
import { MAX_SESSION_MINUTES } from "../sessions/timer";
import {
  type AgendaEntry,
  type CalendarView,
  entriesWithin,
  type Entry,
  readView,
  scheduleOf,
  type TeamChoice,
  teamChoice,
} from "./entries.server";
import { type MonthQuery, readMonthQuery } from "./month-view";
import { axisFor, type Band, bandOf, inLanes, type Lanes } from "./week-layout";

export type WeekEntry = Pick<Entry, "id" | "type" | "title" | "note" | "calendarId" | "whose">;

export interface TimedEntry extends WeekEntry, Band, Lanes {
  /** Such as "9:00 AM to 9:30 AM". */
  time: string;
  start: string;
  isOver: boolean;
}

export interface WeekDay {
  date: string;
  /** When somebody's weekly hours run, days off aside. */
  open: Band[];
  allDay: WeekEntry[];
  timed: TimedEntry[];
  /** Set on the day that daylight saving begins or ends. */
  clocksGo: "forward" | "back" | null;
}

export interface Week {
  team: TeamChoice;
  days: WeekDay[];
  axis: Band;
  today: string;
  nowMinute: number;
  picked: string;
  /** The picked day of the weeks before and after. */
  previous: string;
  next: string;
  /** The picked day's schedule. */
  entries: AgendaEntry[];
}

function openTimes({ shown }: CalendarView, entries: Entry[], week: Interval): Interval[] {
  const daysOff = entries.filter(({ type }) => type === "day_off");
  const openings = shown
    .filter(({ isStaffed }) => isStaffed)
    .flatMap(({ id, weeklyHours, zone }) =>
      openingsAround({ weeklyHours, timeZone: zone, range: week, minutes: 0 }).flatMap((opening) =>
        without(opening, takenIn(id, daysOff)),
      ),
    );
  return mergeIntervals(openings);
}

function brief({ id, type, title, note, calendarId, whose }: Entry): WeekEntry {
  return { id, type, title, note, calendarId, whose };
}

function drawDay(day: Day, entries: Entry[], openings: Interval[], zone: string): WeekDay {
  const length = minutesIn(day);
  const shift = length < MINUTES_IN_DAY ? "forward" : "back";
  const clocksGo = length === MINUTES_IN_DAY ? null : shift;
  // On that day a reading of the clock needs its zone's name to be plain.
  const reading = (instant: Date, minute: number): string =>
    clocksGo ? formatInstant(instant, zone, "time") : formatClock(minute % MINUTES_IN_DAY);
  const touching = entries.filter((entry) => overlaps(entry, day));
  const share = (entry: Entry): number => minutesIn(clip(entry, day)) / length;
  // A day off that was taken in another zone heads the day that has the most of it.
  const allDay = touching.filter((entry) =>
    entry.type === "day_off" ? share(entry) >= 0.5 : share(entry) === 1,
  );

  const timed = touching
    .filter((entry) => entry.type !== "day_off" && !allDay.includes(entry))
    .map((entry) => {
      const { startsAt, endsAt } = clip(entry, day);
      const { from, to } = bandOf(entry, day, zone);
      const start = reading(startsAt, from);
      const time = `${start} to ${reading(endsAt, to)}`;
      const isOver = entry.session?.status === "completed";
      return { ...brief(entry), from, to, start, time, isOver };
    });
  return {
    date: day.date,
    open: openings.filter((open) => overlaps(open, day)).map((open) => bandOf(open, day, zone)),
    allDay: allDay.map(brief),
    timed: inLanes(timed),
    clocksGo,
  };
}

/** The week around a day, in the viewer's own zone. */
export async function loadWeek(
  actor: Principal,
  query: MonthQuery & { calendar?: string },
  zone: string,
): Promise<Week> {
  const view = await readView(actor, query.calendar);
  const today = dateAt(now(), zone);
  const asked = readMonthQuery(query);
  const picked =
    asked.day ?? (asked.month && asked.month !== monthOf(today) ? `${asked.month}-01` : today);
  const week = weekAround(picked, zone);
  // A session of the night before may run into the week.
  const entries = await entriesWithin(view, widen(week, MAX_SESSION_MINUTES));
  // A whole team's outside appointments would bury its sessions.
  const drawn = entries.filter(({ type }) => type !== "busy" || view.shown.length === 1);
  const openings = openTimes(view, entries, week);

  const first = dateAt(week.startsAt, zone);
  const days = Array.from({ length: 7 }, (_, index) => addDays(first, index)).map((date) =>
    drawDay({ date, ...spanOfDates(date, date, zone) }, drawn, openings, zone),
  );
  return {
    team: teamChoice(view),
    days,
    axis: axisFor(days.flatMap(({ open, timed }) => [...open, ...timed])),
    today,
    nowMinute: minuteAt(now(), zone),
    picked,
    previous: addDays(picked, -7),
    next: addDays(picked, 7),
    entries: scheduleOf(entries, spanOfDates(picked, picked, zone)),
  };
}

/**
 * node-ical reads all-day and floating times in the process's zone, and ignores RDATE. So it is
 * only asked to repeat clock readings, as if they were UTC, and zones are applied here.
 */
import { DateTime, Duration, type Zone } from "luxon";
import ical, { type VEvent } from "node-ical";
import { DAY_MS } from "~/platform/clock";
import { type Interval, overlaps } from "../interval";
import { type CalendarEvent, itemsOf, type Period, readStamp, type Stamp } from "./event";

export interface Reading {
  window: Interval;
  /** With no name, the business zone. */
  zoneFor: (name: string | undefined) => Zone;
}

/** More than any zone's offset, so clock readings can be compared with instants roughly. */
const SLACK_MS = 2 * DAY_MS;
/** Such a rule can have millions of instances, and the library would work through them at once. */
const WITHIN_THE_HOUR = /^FREQ=(SECOND|MINUTE)LY$|^BY(SECOND|MINUTE)=.*,/;

function place({ wall, zoneName }: Stamp, { zoneFor }: Reading): DateTime {
  const clock = DateTime.fromMillis(wall, { zone: "utc" });
  return clock.setZone(zoneFor(zoneName), { keepLocalTime: true });
}

function roughLength({ start, end }: Period): number {
  return Math.max(0, end instanceof Duration ? end.toMillis() : end.wall - start.wall);
}

function isNear(period: Period, { window }: Reading): boolean {
  const { wall } = period.start;
  return (
    wall < window.endsAt.getTime() + SLACK_MS &&
    wall + roughLength(period) > window.startsAt.getTime() - SLACK_MS
  );
}

/** The series' last possible start, as a clock reading in its own zone. */
function lastStart(until: Stamp, event: CalendarEvent, reading: Reading): number {
  if (until.isDate) return until.wall + DAY_MS - 1;
  if (!until.zoneName) return until.wall;
  const local = place(until, reading).setZone(reading.zoneFor(event.start.zoneName));
  return local.setZone("utc", { keepLocalTime: true }).toMillis();
}

function expand(start: Stamp, parts: string[], from: number, to: number): number[] {
  const first = DateTime.fromMillis(start.wall, { zone: "utc" }).toFormat("yyyyMMdd'T'HHmmss'Z'");
  // The library drops whatever stands before FREQ.
  const rule = [
    ...parts.filter((part) => part.startsWith("FREQ=")),
    ...parts.filter((part) => !/^(FREQ|UNTIL)=/.test(part)),
  ].join(";");
  const lines = ["BEGIN:VEVENT", "UID:series", `DTSTART:${first}`, `RRULE:${rule}`, "END:VEVENT"];
  try {
    const { rrule } = ical.sync.parseICS(lines.join("\r\n")).series as VEvent;
    return rrule?.between(new Date(from), new Date(to), true).map((date) => date.getTime()) ?? [];
  } catch {
    throw new Error(`its rule ${rule.slice(0, 80)} is not valid, or repeats too many times`);
  }
}

/** The clock readings at which a rule starts the event, in and near the window. */
function repeat(rule: string, event: CalendarEvent, reading: Reading): number[] {
  const parts = itemsOf(rule.toUpperCase(), ";");
  const untilText = parts.find((part) => part.startsWith("UNTIL="))?.slice("UNTIL=".length);
  const until = untilText ? readStamp(untilText) : null;
  const from = reading.window.startsAt.getTime() - roughLength(event) - SLACK_MS;
  if (until && until.wall < from) return [];
  if (parts.some((part) => WITHIN_THE_HOUR.test(part))) {
    throw new Error("it repeats more than once an hour");
  }
  const windowEnd = reading.window.endsAt.getTime() + SLACK_MS;
  const to = until ? Math.min(windowEnd, lastStart(until, event, reading)) : windowEnd;
  return to < Math.max(from, event.start.wall) ? [] : expand(event.start, parts, from, to);
}

/** An all-day instance lasts the same number of days as the first, and any other the same time. */
function lengthOf(period: Period, reading: Reading): Duration {
  const { start, end } = period;
  if (end instanceof Duration) return end;
  if (start.isDate) return Duration.fromObject({ days: Math.ceil(roughLength(period) / DAY_MS) });
  return place(end, reading).diff(place(start, reading));
}

function dayOf({ wall }: Stamp): number {
  return Math.floor(wall / DAY_MS);
}

/** A date removes that whole day's instances, and a time the one that starts then. */
function exclusionTest(
  event: CalendarEvent,
  exceptions: Stamp[],
  reading: Reading,
): (start: Stamp, instant: DateTime) => boolean {
  const days = new Set<number>();
  const instants = new Set<number>();
  for (const exception of exceptions) {
    const zoneName = exception.zoneName ?? event.start.zoneName;
    const isWholeDay = exception.isDate || (event.start.isDate && exception.wall % DAY_MS === 0);
    if (isWholeDay) days.add(dayOf(exception));
    else instants.add(place({ ...exception, zoneName }, reading).toMillis());
  }
  return (start, instant) => days.has(dayOf(start)) || instants.has(instant.toMillis());
}

/** The times of an event within the window, less the instances that other events replace. */
export function instancesOf(event: CalendarEvent, replaced: Stamp[], reading: Reading): Interval[] {
  const walls = new Set([
    event.start.wall,
    ...event.rules.flatMap((rule) => repeat(rule, event, reading)),
  ]);
  const roughly = Duration.fromMillis(roughLength(event));
  const periods = [
    ...[...walls].map((wall) => ({ start: { ...event.start, wall }, end: null })),
    ...event.extraPeriods,
  ].filter(({ start, end }) => isNear({ start, end: end ?? roughly }, reading));
  if (periods.length === 0) return [];

  const usualLength = lengthOf(event, reading);
  const isExcluded = exclusionTest(event, [...event.exceptions, ...replaced], reading);
  return periods.flatMap(({ start, end }) => {
    const instant = place(start, reading);
    const length = end ? lengthOf({ start, end }, reading) : usualLength;
    const time = { startsAt: instant.toJSDate(), endsAt: instant.plus(length).toJSDate() };
    const counts = time.startsAt < time.endsAt && overlaps(time, reading.window);
    return counts && !isExcluded(start, instant) ? [time] : [];
  });
}

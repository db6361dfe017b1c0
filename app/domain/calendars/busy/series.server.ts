/** The busy times of the events that share a UID: a series, its versions and its changes. */
import { DAY_MS } from "~/platform/clock";
import { type Interval, overlaps } from "../../basics/interval";
import type { CalendarEvent, Start } from "./event.server";
import { instanceWall, lastWall, matcherOf } from "./instances";
import { repeat, type Rule, type Span } from "./rules.server";
import { instantAt, type Length, roughly, type Stamp } from "./stamps";
import { newest } from "./status";

export interface Reading {
  window: Interval;
  /** False once the calendar has used up its time for rules. */
  hasTimeLeft: () => boolean;
  note: (event: CalendarEvent, doubt: string) => void;
}

type Timed = CalendarEvent & { start: Start };
type Change = Timed & { replaces: Stamp };

/** More than any zone's offset, so clock readings can be compared with instants roughly. */
const SLACK_MS = 2 * DAY_MS;
/** An event "until 9999" is cut to this much beyond the window. */
const REACH_MS = 366 * DAY_MS;
/** A little over one an hour, for the whole window. */
const MAX_REPEATS = 12_000;
const NO_LENGTH: Length = { days: 0, exactMs: 0 };

const UNREPEATED = {
  invalid: "repeats by a rule that cannot be read, so its repeats were skipped",
  costly: "repeats too many times to work out, so its repeats were skipped",
  late: "was reached after the time for reading had run out, so its repeats were skipped",
};

/** The starts from which an event of a length can reach the window. */
function reachOf(length: Length | null, { window }: Reading): Span {
  const size = Math.min(REACH_MS, Math.abs(roughly(length ?? NO_LENGTH)));
  return {
    from: window.startsAt.getTime() - size - SLACK_MS,
    to: window.endsAt.getTime() + size + SLACK_MS,
  };
}

/** The two ends as clock readings, and the exact time to add to the second. */
function endsOf({ wall, isDate }: Start, length: Length): [number, number, number] {
  if (!isDate) return [wall, wall + length.days * DAY_MS, length.exactMs];
  // Some programs end a one-day event on the day that it starts.
  const end = wall + Math.ceil(roughly(length) / DAY_MS) * DAY_MS;
  return [Math.min(wall, end), Math.max(wall + DAY_MS, end), 0];
}

/** Nothing, if it takes no time within the window. */
function place(start: Start, length: Length | null, { window }: Reading): Interval[] {
  const [from, to, exactMs] = endsOf(start, length ?? NO_LENGTH);
  const earliest = window.startsAt.getTime() - REACH_MS;
  const latest = window.endsAt.getTime() + REACH_MS;
  function instantOf(wall: number, laterMs: number): number {
    const isFar = wall + laterMs < earliest || wall + laterMs > latest;
    const instant = (isFar ? wall : instantAt(wall, start.zone)) + laterMs;
    return Math.min(latest, Math.max(earliest, instant));
  }
  const ends = [instantOf(from, 0), instantOf(to, exactMs)];
  const time = { startsAt: new Date(Math.min(...ends)), endsAt: new Date(Math.max(...ends)) };
  return time.startsAt < time.endsAt && overlaps(time, window) ? [time] : [];
}

function wallsOf(rule: Rule, series: Timed, span: Span, reading: Reading): number[] {
  const to = Math.min(span.to, rule.until ? lastWall(rule.until, series.start) : Infinity);
  if (to < span.from) return [];
  const walls = reading.hasTimeLeft() ? repeat(rule, series.start, { ...span, to }) : "late";
  if (!Array.isArray(walls)) {
    reading.note(series, UNREPEATED[walls]);
    return [];
  }
  if (rule.isPartial && walls.length > 0) {
    reading.note(series, "has a rule that can be read only in part, so it may repeat too often");
  }
  return walls;
}

/** The starts of a series: all that are listed, and those that its rules give within a span. */
function startsOf(series: Timed, span: Span, reading: Reading): number[] {
  const starts = new Set([series.start.wall]);
  for (const rule of series.rules) {
    const walls = wallsOf(rule, series, span, reading);
    if (starts.size + walls.length > MAX_REPEATS) {
      reading.note(series, UNREPEATED.costly);
      break;
    }
    for (const wall of walls) starts.add(wall);
  }
  for (const { start, length } of series.extras) {
    if (!length) starts.add(instanceWall(start, series.start));
  }
  for (const rule of series.exceptRules) {
    for (const wall of wallsOf(rule, series, span, reading)) starts.delete(wall);
  }
  return [...starts];
}

function noted(event: CalendarEvent, times: Interval[], reading: Reading): Interval[] {
  // A doubt about an event of long ago is of no use to anyone.
  if (times.length > 0) for (const doubt of event.doubts) reading.note(event, doubt);
  return times;
}

/** A series runs in stretches: as it began, and then after each "this and all later" change. */
function timesOfSeries(series: Timed, changes: Change[], reading: Reading): Interval[] {
  const replaced = changes.map(({ replaces }) => replaces);
  const isGone = matcherOf([...series.exceptions, ...replaced], series.start);
  const later = changes
    .filter(({ changesLaterOnes }) => changesLaterOnes)
    .map((event) => ({ event, from: instanceWall(event.replaces, series.start) }))
    .sort((a, b) => a.from - b.from);

  const repeated = [{ event: series, from: -Infinity }, ...later].flatMap(
    ({ event, from }, index) => {
      if (event.isFree) return [];
      const shift = event === series ? 0 : event.start.wall - from;
      const length = event.length ?? series.length;
      const reach = reachOf(length, reading);
      const before = later[index]?.from ?? Infinity;
      const span = {
        from: Math.max(from, reach.from - shift),
        to: Math.min(before, reach.to - shift),
      };
      return startsOf(series, span, reading)
        .filter((wall) => wall >= from && wall < before && !isGone(wall))
        .flatMap((wall) => place({ ...event.start, wall: wall + shift }, length, reading));
    },
  );
  const periods = series.extras
    .filter(({ start, length }) => length && !isGone(instanceWall(start, series.start)))
    .flatMap(({ start, length }) =>
      place({ ...start, zone: start.zone ?? series.start.zone }, length, reading),
    );
  return noted(series, series.isFree ? repeated : [...repeated, ...periods], reading);
}

/** The newest change to each instance, unless a newer version of the series has deleted it. */
function standingChanges(changes: Change[], series: Timed): Change[] {
  const isDeleted = matcherOf(series.exceptions, series.start);
  const byInstance = new Map<number, Change[]>();
  for (const change of changes) {
    const wall = instanceWall(change.replaces, series.start);
    if (change.sequence < series.sequence && isDeleted(wall)) continue;
    byInstance.set(wall, [...(byInstance.get(wall) ?? []), change]);
  }
  return [...byInstance.values()].flatMap(newest);
}

function isTimed(event: CalendarEvent): event is Timed {
  return event.start !== null;
}

function namesItsInstance(event: Timed): event is Change {
  return event.replaces !== null;
}

export function busyTimesOf(events: CalendarEvent[], reading: Reading): Interval[] {
  for (const event of events.filter(({ start, isFree }) => !start && !isFree)) {
    reading.note(event, "has no date that can be read, so it was skipped");
  }
  const timed = events.filter(isTimed);
  // A cancellation need not repeat its event's time.
  const wholes = events.filter(({ isChange, start, isFree }) => !isChange && (start || isFree));
  const versions = newest(wholes).filter(isTimed);
  const [series] = versions;
  const allChanges = timed.filter(namesItsInstance);
  const anchor = series ?? allChanges[0];
  const changes = anchor ? standingChanges(allChanges, anchor) : [];

  const singles = [...changes, ...timed.filter(({ isChange, replaces }) => isChange && !replaces)];
  return [
    ...versions.flatMap((version) => timesOfSeries(version, changes, reading)),
    ...singles.flatMap((event) => {
      // A change often carries a copy of its series' rule, which counts only if the series is absent.
      if (!series) return timesOfSeries(event, [], reading);
      if (event.isFree) return [];
      return noted(event, place(event.start, event.length ?? series.length, reading), reading);
    }),
  ];
}

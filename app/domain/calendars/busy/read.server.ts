import { DAY_MS } from "~/platform/clock";
import { groupsOf } from "../../basics/batches";
import { DomainError } from "../../basics/errors";
import type { Formats } from "../../basics/formats";
import { type Interval, mergeIntervals } from "../../basics/interval";
import { type CalendarParts, type Entry, splitCalendar } from "./components";
import { type CalendarEvent, type Clocks, readEvent, readFreeBusy } from "./event.server";
import { noteOnEvent, noteOnZone, warningOf } from "./notes";
import { valueOf } from "./properties";
import { busyTimesOf, type Reading } from "./series.server";
import { UTC, type Zone } from "./stamps";
import { ianaZone, Zones } from "./zones.server";

const MAX_INSTANCES = 50_000;

export interface ReadingRequest {
  text: string;
  window: Interval;
  /** For all-day and floating events, in a calendar that has no zone of its own. */
  timeZone: string;
  /** After this long no more rules are worked out, so that the rest can still be read. */
  timeForRulesMs: number;
  /** For the dates in its notes, since an isolated process has no settings. */
  formats?: Formats;
  /** This site's own bookings, whose copies in the calendar are left out. */
  copies: { uids: string[]; times: Interval[] };
}

export interface BusyReading {
  times: Interval[];
  /** What was skipped or assumed, one note a line. */
  warning: string | null;
}

function clocksFor(zones: Zones, businessZone: Zone): (entry: Entry) => Clocks {
  const implied = zones.implied();
  return ({ calendar }) => {
    const own = zones.named(valueOf(calendar, "X-WR-TIMEZONE") ?? valueOf(calendar, "TIMEZONE-ID"));
    return {
      named: (name) => zones.named(name),
      // UTC is what a calendar with no zone set says, and nobody's day off starts at its midnight.
      forDates: own && own !== UTC ? own : businessZone,
      forFloatingTimes: own ?? implied ?? businessZone,
    };
  };
}

/** The events of each UID in turn, so that a large calendar's are never all held at once. */
function* seriesIn(
  parts: CalendarParts,
  clocksOf: (entry: Entry) => Clocks,
  skippedUids: string[],
): Generator<CalendarEvent[]> {
  const byUid = groupsOf(parts.events, (entry) => valueOf(entry.properties, "UID") ?? entry);
  for (const uid of skippedUids) byUid.delete(uid);

  for (const entries of byUid.values()) {
    yield entries.map((entry) => readEvent(entry, clocksOf(entry)));
  }
  for (const list of parts.freeBusyLists) {
    for (const event of readFreeBusy(list, clocksOf(list))) yield [event];
  }
}

function keyOf({ startsAt, endsAt }: Interval): string {
  return `${startsAt.getTime()}/${endsAt.getTime()}`;
}

/** The busy times of iCalendar text. The server calls it through `readCopy`, in another process. */
export function readBusyTimes(request: ReadingRequest): BusyReading {
  const { text, window, timeZone, copies } = request;
  const deadline = performance.now() + request.timeForRulesMs;
  const parts = splitCalendar(text);
  const zones = new Zones(parts, window.endsAt.getTime() + 2 * DAY_MS);
  const clocksOf = clocksFor(zones, ianaZone(timeZone) ?? UTC);
  const notes = new Set<string>();
  const reading: Reading = {
    window,
    hasTimeLeft: () => performance.now() < deadline,
    note: (event, doubt) => notes.add(noteOnEvent(event, doubt, request.formats)),
  };

  const copied = new Set(copies.times.map(keyOf));
  const times: Interval[] = [];
  for (const events of seriesIn(parts, clocksOf, copies.uids)) {
    const found = busyTimesOf(events, reading).filter((time) => !copied.has(keyOf(time)));
    for (const time of mergeIntervals(found)) times.push(time);
    if (times.length > MAX_INSTANCES) {
      throw new DomainError("The calendar has more than 50,000 events in the coming year.");
    }
  }
  if (parts.events.length + parts.freeBusyLists.length === 0) {
    notes.add("The calendar has no events.");
  }
  const warning = warningOf([...zones.unknown.map(noteOnZone), ...notes]);
  return { times: mergeIntervals(times), warning };
}

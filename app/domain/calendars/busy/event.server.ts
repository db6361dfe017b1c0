/** Reads one event. What is in doubt is read so that it keeps more time busy, and is noted. */
import { DAY_MS } from "~/platform/clock";
import type { Entry } from "./components";
import { allNamed, itemsOf, parameterOf, type Property, valueOf } from "./properties";
import { readRule, type Rule } from "./rules.server";
import {
  instantAt,
  type Length,
  readDate,
  readLength,
  readStamp,
  roughly,
  type Stamp,
  startOfDay,
  type Zone,
} from "./stamps";
import { isFree, sequenceOf } from "./status";

/** The zones of the calendar that holds an event. */
export interface Clocks {
  named: (name: string | undefined) => Zone | null;
  forDates: Zone;
  forFloatingTimes: Zone;
}

export type Start = Stamp & { zone: Zone };

export interface Period {
  start: Stamp;
  /** Null where none is given. */
  length: Length | null;
}

export interface CalendarEvent {
  title: string | undefined;
  sequence: number;
  isFree: boolean;
  /** Null if nothing says when it is. */
  start: Start | null;
  length: Length | null;
  rules: Rule[];
  exceptRules: Rule[];
  extras: Period[];
  exceptions: Stamp[];
  /** Whether it changes an instance of a series. */
  isChange: boolean;
  /** That instance, if it can be read. */
  replaces: Stamp | null;
  changesLaterOnes: boolean;
  /** What had to be assumed, each as the end of a sentence about the event. */
  doubts: string[];
}

const ONE_DAY: Length = { days: 1, exactMs: 0 };

function inZone(stamp: Stamp, clocks: Clocks): Start {
  const zone = stamp.zone ?? (stamp.isDate ? clocks.forDates : clocks.forFloatingTimes);
  return { ...stamp, zone };
}

function restOfDay({ wall }: Stamp): Length {
  return { days: 1, exactMs: startOfDay(wall) - wall };
}

function lengthBetween(start: Start, end: Stamp): Length {
  if (start.isDate) return { days: 0, exactMs: end.wall - start.wall };
  if (end.isDate && end.wall === startOfDay(start.wall)) return restOfDay(start);
  const exactMs = instantAt(end.wall, end.zone ?? start.zone) - instantAt(start.wall, start.zone);
  return { days: 0, exactMs };
}

class EventReader {
  readonly doubts: string[] = [];

  constructor(
    private readonly properties: Property[],
    private readonly clocks: Clocks,
  ) {}

  /** Every value of a property that may repeat, and may list several. */
  items(name: string): { text: string; zone: Zone | null }[] {
    return allNamed(this.properties, name).flatMap((property) => {
      const zone = this.clocks.named(parameterOf(property, "TZID"));
      return itemsOf(property.value, ",").map((text) => ({ text, zone }));
    });
  }

  first(name: string): Stamp | null {
    const [item] = this.items(name);
    return item ? readStamp(item.text, item.zone) : null;
  }

  timing(): { start: Start | null; length: Length | null } {
    const hasStart = valueOf(this.properties, "DTSTART") !== undefined;
    const stamp = this.first(hasStart ? "DTSTART" : "RECURRENCE-ID");
    if (stamp) {
      const start = inZone(stamp, this.clocks);
      return { start, length: this.length(start) };
    }
    const [day, lastDay] = [...this.items("DTSTART"), ...this.items("DTEND")].flatMap(
      ({ text }) => readDate(text) ?? [],
    );
    if (!day) return { start: null, length: null };
    this.doubts.push("has no start time that can be read, so its whole day counts as busy");
    const days = Math.max(0, (lastDay ?? day).wall - day.wall) / DAY_MS + 1;
    return { start: inZone(day, this.clocks), length: { days, exactMs: 0 } };
  }

  periods(name: string): Period[] {
    return this.items(name).flatMap(({ text, zone }) => {
      const [from = "", to] = text.split("/");
      const start = readStamp(from, zone);
      if (!start) {
        this.doubts.push("has a date that cannot be read, which was skipped");
        return [];
      }
      if (!to) return { start, length: null };
      const end = readStamp(to, zone);
      const length = end ? lengthBetween(inZone(start, this.clocks), end) : readLength(to);
      return { start, length: length ?? this.unreadableEnd(start) };
    });
  }

  exceptions(): Stamp[] {
    return this.items("EXDATE").flatMap(({ text, zone }) => {
      const stamp = readStamp(text, zone);
      if (!stamp) this.doubts.push("has an exception that cannot be read, so that time stays busy");
      return stamp ?? [];
    });
  }

  private length(start: Start): Length | null {
    const end = this.first("DTEND");
    const durationText = valueOf(this.properties, "DURATION")?.replace(/\s/g, "");
    const duration = durationText ? readLength(durationText) : null;
    const between = end && lengthBetween(start, end);
    // Some programs write both, and leave the end at the start.
    const length = between && roughly(between) !== 0 ? between : (duration ?? between);
    if (length && roughly(length) < 0) {
      this.doubts.push("ends before it starts, so the time between counts as busy");
    }
    const hasEnd = durationText ?? valueOf(this.properties, "DTEND");
    return length ?? (hasEnd ? this.unreadableEnd(start) : null);
  }

  private unreadableEnd(start: Stamp): Length {
    this.doubts.push("has an end that cannot be read, so the rest of its day counts as busy");
    return start.isDate ? ONE_DAY : restOfDay(start);
  }
}

function rulesOf(properties: Property[], name: string): Rule[] {
  const texts = new Set(allNamed(properties, name).map(({ value }) => value));
  return [...texts].map(readRule);
}

export function readEvent(entry: Entry, clocks: Clocks): CalendarEvent {
  const { properties } = entry;
  const reader = new EventReader(properties, clocks);
  const [instance] = allNamed(properties, "RECURRENCE-ID");
  const replaces = reader.first("RECURRENCE-ID");
  if (instance && !replaces) {
    reader.doubts.push("replaces a time that cannot be read, so both count as busy");
  }
  return {
    title: valueOf(properties, "SUMMARY"),
    sequence: sequenceOf(entry),
    isFree: isFree(entry),
    ...reader.timing(),
    rules: rulesOf(properties, "RRULE"),
    exceptRules: rulesOf(properties, "EXRULE").filter(({ isPartial }) => !isPartial),
    extras: reader.periods("RDATE"),
    exceptions: reader.exceptions(),
    isChange: instance !== undefined,
    replaces,
    changesLaterOnes: /RANGE="?THISANDFUTURE/i.test(instance?.parameters ?? ""),
    doubts: reader.doubts,
  };
}

/** The busy periods of a VFREEBUSY, each as an event of its own. */
export function readFreeBusy(entry: Entry, clocks: Clocks): CalendarEvent[] {
  return allNamed(entry.properties, "FREEBUSY")
    .filter((property) => parameterOf(property, "FBTYPE")?.toUpperCase() !== "FREE")
    .flatMap(({ value, parameters }) =>
      itemsOf(value, ",").map((period) => {
        const [from = "", to = "?"] = period.split("/");
        const properties = [
          { name: "DTSTART", parameters, value: from },
          { name: /^[+-]?P/i.test(to) ? "DURATION" : "DTEND", parameters, value: to },
        ];
        return readEvent({ ...entry, properties }, clocks);
      }),
    );
}

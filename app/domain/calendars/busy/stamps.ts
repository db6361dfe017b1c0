/** Dates, times and lengths as a calendar writes them. */
import { Duration } from "luxon";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "~/platform/clock";

/** How far a zone's clocks are ahead of UTC at an instant, in milliseconds. */
export type Zone = (instant: number) => number;

export const UTC: Zone = () => 0;

export interface Stamp {
  /** The clock's reading, in milliseconds, as if it were UTC. */
  wall: number;
  isDate: boolean;
  /** Null for a date, or for a floating time. */
  zone: Zone | null;
}

/** Days follow the clock over daylight saving, and the rest does not. Negative if it runs back. */
export interface Length {
  days: number;
  exactMs: number;
}

const DATE = /^(\d{4})-?(\d\d)-?(\d\d)/;
const TIME = /^T?(\d\d):?(\d\d)(?::?(\d\d)(?:\.\d+)?)?(Z|[+-][\d:]+)?$/i;

/** An offset such as +0530, -05:00 or +2. */
export function readOffset(text: string): number | null {
  const [, sign, hours, minutes = 0] = /^([+-])(\d\d?)(?:[:.]?(\d\d)(?:\d\d)?)?$/.exec(text) ?? [];
  if (!sign || Number(hours) > 15) return null;
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
}

/** The date with which a text begins, whatever follows it. */
export function readDate(text: string): Stamp | null {
  const [, year, month, day] = DATE.exec(text) ?? [];
  const wall = Date.parse(`${year}-${month}-${day}T00:00:00Z`);
  // Date.parse rolls February 30 over into March.
  return new Date(wall).getUTCDate() === Number(day) ? { wall, isDate: true, zone: null } : null;
}

export function readStamp(text: string, zone: Zone | null = null): Stamp | null {
  const date = readDate(text);
  const rest = text.replace(DATE, "");
  if (!date || /^T?Z?$/i.test(rest)) return date;

  const [, hour, minute, second = 0, suffix] = TIME.exec(rest) ?? [];
  const time = Number(hour) * HOUR_MS + Number(minute) * MINUTE_MS + Number(second) * SECOND_MS;
  if (!(time <= DAY_MS) || Number(minute) > 59 || Number(second) > 60) return null;
  const stamp = { wall: date.wall + time, isDate: false, zone };
  if (!suffix) return stamp;
  if (suffix.toUpperCase() === "Z") return { ...stamp, zone: UTC };
  const offset = readOffset(suffix);
  return offset === null ? null : { ...stamp, zone: () => offset };
}

export function readLength(text: string): Length | null {
  const duration = Duration.fromISO(text.replace(/^\+/, "").toUpperCase());
  if (!duration.isValid || !/\d/.test(text)) return null;
  const { years, months, weeks, days } = duration;
  const wholeDays = Math.trunc(Duration.fromObject({ years, months, weeks, days }).as("days"));
  return { days: wholeDays, exactMs: duration.toMillis() - wholeDays * DAY_MS };
}

export function roughly({ days, exactMs }: Length): number {
  return days * DAY_MS + exactMs;
}

export function startOfDay(wall: number): number {
  return Math.floor(wall / DAY_MS) * DAY_MS;
}

/** A reading that daylight saving skips or repeats takes the offset from before the change. */
export function instantAt(wall: number, zone: Zone): number {
  const before = zone(wall - DAY_MS);
  const after = zone(wall + DAY_MS);
  if (before === after || zone(wall - before) === before) return wall - before;
  return wall - (zone(wall - after) === after ? after : before);
}

/** What the clocks of `zone` read at a stamp. A date or floating time is taken to be in it. */
export function wallIn(zone: Zone, stamp: Stamp): number {
  if (!stamp.zone || stamp.zone === zone) return stamp.wall;
  const instant = instantAt(stamp.wall, stamp.zone);
  return instant + zone(instant);
}

import { Duration } from "luxon";
import { DAY_MS } from "~/platform/clock";
import type { Property } from "./components";

/** A date or time as the file gives it, before any zone is applied. */
export interface Stamp {
  /** The clock's reading, in milliseconds, as if it were UTC. */
  wall: number;
  isDate: boolean;
  /** Undefined for a date, or for a floating time. */
  zoneName: string | undefined;
}

export interface Period {
  start: Stamp;
  end: Stamp | Duration;
}

export interface CalendarEvent extends Period {
  rules: string[];
  extraPeriods: { start: Stamp; end: Period["end"] | null }[];
  exceptions: Stamp[];
}

const STAMP = /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d)(\d\d)(\d\d)?(Z)?)?$/i;

export function readStamp(text: string, zoneName?: string): Stamp {
  const [, year, month, day, hour, minute = "00", second = "00", utc] = STAMP.exec(text) ?? [];
  const wall = Date.parse(`${year}-${month}-${day}T${hour ?? "00"}:${minute}:${second}Z`);
  // Date.parse rolls February 30 over into March.
  if (new Date(wall).getUTCDate() !== Number(day)) {
    throw new Error(`"${text.slice(0, 40)}" is not a date`);
  }
  if (hour === undefined) return { wall, isDate: true, zoneName: undefined };
  return { wall, isDate: false, zoneName: utc ? "UTC" : zoneName };
}

function readDuration(text: string): Duration {
  const duration = Duration.fromISO(text.replace(/^\+/, "").toUpperCase());
  if (!duration.isValid) throw new Error(`"${text.slice(0, 40)}" is not a duration`);
  return duration;
}

export function valueOf(properties: Property[], name: string): string | undefined {
  return properties.find((property) => property.name === name)?.value;
}

/** Dates and rules hold no spaces, but an editor may leave some where a line is folded. */
export function itemsOf(value: string, separator: string): string[] {
  return value.replace(/\s/g, "").split(separator).filter(Boolean);
}

/** Every value of a property that may repeat, and may list several. */
function listOf(properties: Property[], name: string): Omit<Property, "name">[] {
  return properties
    .filter((property) => property.name === name)
    .flatMap(({ value, zoneName }) =>
      itemsOf(value, ",").map((item) => ({ value: item, zoneName })),
    );
}

function stampsOf(properties: Property[], name: string): Stamp[] {
  return listOf(properties, name).map(({ value, zoneName }) => readStamp(value, zoneName));
}

export function isFree(properties: Property[]): boolean {
  const says = (name: string, value: string): boolean =>
    valueOf(properties, name)?.toUpperCase() === value;
  return (
    says("STATUS", "CANCELLED") ||
    says("TRANSP", "TRANSPARENT") ||
    says("X-MICROSOFT-CDO-BUSYSTATUS", "FREE")
  );
}

export function replacedInstance(properties: Property[]): Stamp | null {
  return stampsOf(properties, "RECURRENCE-ID")[0] ?? null;
}

function endOf(properties: Property[], start: Stamp): Period["end"] {
  const [end] = stampsOf(properties, "DTEND");
  const duration = valueOf(properties, "DURATION");
  if (!end && duration) return readDuration(duration);
  // Some programs end a one-day event on the day that it starts.
  if (start.isDate) return { ...start, wall: Math.max(end?.wall ?? 0, start.wall + DAY_MS) };
  return end ? { ...end, zoneName: end.zoneName ?? start.zoneName } : start;
}

export function readEvent(properties: Property[]): CalendarEvent {
  const [start] = stampsOf(properties, "DTSTART");
  if (!start) throw new Error("it has no start");
  const extraPeriods = listOf(properties, "RDATE").map(({ value, zoneName = start.zoneName }) => {
    const [from = "", to] = value.split("/");
    if (!to) return { start: readStamp(from, zoneName), end: null };
    const end = /^\+?P/i.test(to) ? readDuration(to) : readStamp(to, zoneName);
    return { start: readStamp(from, zoneName), end };
  });
  return {
    start,
    end: endOf(properties, start),
    rules: properties
      .filter(({ name, value }) => name === "RRULE" && value)
      .map(({ value }) => value),
    extraPeriods,
    exceptions: stampsOf(properties, "EXDATE"),
  };
}

import { DateTime } from "luxon";
import { now } from "~/platform/clock";
import { DomainError } from "../basics/errors";
import { formatInstant } from "../basics/format";

/** Calendar days, both included. A blank leaves that end open. */
export interface Days {
  from: string;
  to: string;
}

export interface Period extends Days {
  label: string;
  timeZone: string;
  start: Date;
  /** The first instant after the period. */
  end: Date;
}

/** What a date input sends, and what people type where the browser has none. */
const DAY_FORMATS = ["yyyy-M-d", "M/d/yyyy"];
const EARLIEST = new Date("0001-01-01T00:00:00Z");
const LATEST = new Date("9999-12-31T00:00:00Z");

function parseDay(typed: string, label: string, zone: string): DateTime | null {
  const text = typed.normalize("NFKC").trim();
  if (!text) return null;
  const readings = DAY_FORMATS.map((format) => DateTime.fromFormat(text, format, { zone }));
  const day = readings.find(({ isValid, year }) => isValid && year >= 1900 && year < 9999);
  if (!day) throw new DomainError(`The ${label} date must be a real day, such as 03/12/2027.`);
  return day;
}

function describe(first: DateTime | null, last: DateTime | null, zone: string): string {
  const [from, to] = [first, last].map((day) => day && formatInstant(day.toJSDate(), zone, "date"));
  if (from && to) return `${from} to ${to}`;
  if (from) return `Since ${from}`;
  return to ? `Until ${to}` : "All time";
}

/** Reads typed dates as days of the client's own calendar. */
export function parsePeriod(days: Days, timeZone: string): Period {
  const first = parseDay(days.from, "From", timeZone);
  const last = parseDay(days.to, "To", timeZone);
  if (first && last && first > last) {
    throw new DomainError("The From date must not be after the To date.");
  }
  return {
    from: first?.toISODate() ?? "",
    to: last?.toISODate() ?? "",
    label: describe(first, last, timeZone),
    timeZone,
    start: first?.toJSDate() ?? EARLIEST,
    end: last?.plus({ days: 1 }).startOf("day").toJSDate() ?? LATEST,
  };
}

export interface NamedDays extends Days {
  label: string;
}

export function usualPeriods(zone: string): NamedDays[] {
  const today = DateTime.fromJSDate(now(), { zone });
  const whole = (label: string, day: DateTime, unit: "month" | "year"): NamedDays => ({
    label,
    from: day.startOf(unit).toISODate() ?? "",
    to: day.endOf(unit).toISODate() ?? "",
  });
  return [
    { label: "All time", from: "", to: "" },
    whole("This month", today, "month"),
    whole("Last month", today.minus({ months: 1 }), "month"),
    whole("This year", today, "year"),
    whole("Last year", today.minus({ years: 1 }), "year"),
  ];
}

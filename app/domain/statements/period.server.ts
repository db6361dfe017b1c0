import { DateTime } from "luxon";
import { now } from "~/platform/clock";
import { DomainError } from "../basics/errors";
import { formatInstant } from "../basics/format";
import { siteFormats } from "../basics/formats";
import { parseDate } from "../basics/typed-date";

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

const EARLIEST = new Date("0001-01-01T00:00:00Z");
const LATEST = new Date("9999-12-31T00:00:00Z");
const DATE_EXAMPLES = { mdy: "03/12/2027", dmy: "31/03/2027", ymd: "2027-03-12" };

function parseDay(typed: string, label: string): string {
  if (!typed.trim()) return "";
  const date = parseDate(typed);
  if (!date) {
    const example = DATE_EXAMPLES[siteFormats().dateOrder];
    throw new DomainError(`The ${label} date must be a real day, such as ${example}.`);
  }
  return date;
}

/** Typed dates as "2027-03-12". Throws if they make no period. */
export function readDays(typed: Days): Days {
  const from = parseDay(typed.from, "From");
  const to = parseDay(typed.to, "To");
  if (from && to && from > to)
    throw new DomainError("The From date must not be after the To date.");
  return { from, to };
}

function describe(first: DateTime | null, last: DateTime | null, zone: string): string {
  const [from, to] = [first, last].map((day) => day && formatInstant(day.toJSDate(), zone, "date"));
  if (from && to) return `${from} to ${to}`;
  if (from) return `Since ${from}`;
  return to ? `Until ${to}` : "All time";
}

/** Reads typed dates as days of the client's own calendar. */
export function parsePeriod(days: Days, timeZone: string): Period {
  const { from, to } = readDays(days);
  const first = from ? DateTime.fromISO(from, { zone: timeZone }) : null;
  const last = to ? DateTime.fromISO(to, { zone: timeZone }) : null;
  return {
    from,
    to,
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

/** How money, minutes, times and names read, in pages, mail and documents alike. */
import { amountNumber, currencyPrefix, decimalsOf } from "./currency";
import { type Formats, siteCurrency, siteFormats } from "./formats";

const DIGITS = {
  0: new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 }),
  2: new Intl.NumberFormat("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
};

/** 94905 → "$949.05", or "¥94,905" */
export function formatMoney(cents: number, currency = siteCurrency()): string {
  const digits = DIGITS[decimalsOf(currency)].format(amountNumber(Math.abs(cents), currency));
  return `${cents < 0 ? "-" : ""}${currencyPrefix(currency)}${digits}`;
}

/** 300 → "5h 0m" */
export function formatHours(minutes: number): string {
  const size = Math.abs(minutes);
  return `${minutes < 0 ? "-" : ""}${Math.floor(size / 60)}h ${size % 60}m`;
}

/** (1, "minute") → "1 minute"; (5, "minute") → "5 minutes" */
export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** 1536 → "2 KB"; 2621440 → "2.5 MB" */
export function formatBytes(bytes: number): string {
  const kilobytes = Math.ceil(bytes / 1024);
  if (kilobytes < 1024) return `${kilobytes} KB`;
  const megabytes = kilobytes / 1024;
  return megabytes < 1024 ? `${megabytes.toFixed(1)} MB` : `${(megabytes / 1024).toFixed(1)} GB`;
}

export function fullName(person: { firstName: string; lastName: string }): string {
  return `${person.firstName} ${person.lastName}`.trim();
}

/** Each as it reads in the default formats. */
export type InstantStyle =
  /** Mar 12, 2027 */
  | "date"
  /** Friday, March 12 */
  | "day"
  /** 9:00 AM, for lists whose heading names the zone */
  | "clock"
  /** 9:00 AM EST */
  | "time"
  /** Mar 12, 2027, 9:00 AM EST */
  | "dateTime";

type TimeFormats = Pick<Formats, "clock" | "dateOrder">;
type Parts = Partial<Record<Intl.DateTimeFormatPartTypes, string>>;

const instantFormats = new Map<string, Intl.DateTimeFormat>();

function optionsFor(style: InstantStyle, formats: TimeFormats): Intl.DateTimeFormatOptions {
  if (style === "day") return { weekday: "long", month: "long", day: "numeric" };
  const date: Intl.DateTimeFormatOptions =
    formats.dateOrder === "ymd"
      ? { year: "numeric", month: "2-digit", day: "2-digit" }
      : { year: "numeric", month: "short", day: "numeric" };
  if (style === "date") return date;
  const clock: Intl.DateTimeFormatOptions =
    formats.clock === "24"
      ? { hour: "2-digit", minute: "2-digit", hourCycle: "h23" }
      : { hour: "numeric", minute: "2-digit" };
  if (style === "clock") return clock;
  return { ...(style === "dateTime" && date), ...clock, timeZoneName: "short" };
}

function dateFrom({ weekday, day, month, year }: Parts, order: Formats["dateOrder"]): string {
  if (weekday) return `${weekday}, ${order === "dmy" ? `${day} ${month}` : `${month} ${day}`}`;
  if (order === "ymd") return `${year}-${month}-${day}`;
  return order === "dmy" ? `${day} ${month} ${year}` : `${month} ${day}, ${year}`;
}

/** An issued document passes the formats that it was issued with. */
export function formatInstant(
  instant: Date | string,
  timeZone: string,
  style: InstantStyle = "dateTime",
  formats: TimeFormats = siteFormats(),
): string {
  const key = `${style} ${timeZone} ${formats.clock} ${formats.dateOrder}`;
  const format =
    instantFormats.get(key) ??
    new Intl.DateTimeFormat("en-US", { ...optionsFor(style, formats), timeZone });
  instantFormats.set(key, format);

  // Runtimes differ on the marks between the parts, and the server's text must match the browser's.
  const parts: Parts = {};
  for (const { type, value } of format.formatToParts(new Date(instant))) parts[type] = value;
  const { day, hour, minute, dayPeriod, timeZoneName } = parts;
  const time = hour && [`${hour}:${minute}`, dayPeriod, timeZoneName].filter(Boolean).join(" ");
  return [day && dateFrom(parts, formats.dateOrder), time].filter(Boolean).join(", ");
}

/** "2027-03-12" → "Mar 12, 2027". A calendar day, which no viewer's zone moves. */
export function formatDate(date: string, formats: TimeFormats = siteFormats()): string {
  return formatInstant(date, "UTC", "date", formats);
}

/** How money, minutes, times and names read, in pages, mail and documents alike. */

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

/** 94905 → "$949.05" */
export function formatMoney(cents: number): string {
  return dollars.format(cents / 100);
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

const DATE: Intl.DateTimeFormatOptions = { month: "short", day: "numeric", year: "numeric" };
const TIME: Intl.DateTimeFormatOptions = { hour: "numeric", minute: "2-digit" };

const INSTANT_STYLES = {
  /** Mar 12, 2027 */
  date: DATE,
  /** Friday, March 12 */
  day: { weekday: "long", month: "long", day: "numeric" },
  /** 9:00 AM, for lists whose heading names the zone */
  clock: TIME,
  /** 9:00 AM EST */
  time: { ...TIME, timeZoneName: "short" },
  /** Mar 12, 2027, 9:00 AM EST */
  dateTime: { ...DATE, ...TIME, timeZoneName: "short" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type InstantStyle = keyof typeof INSTANT_STYLES;

const instantFormats = new Map<string, Intl.DateTimeFormat>();

export function formatInstant(
  instant: Date | string,
  timeZone: string,
  style: InstantStyle = "dateTime",
): string {
  const key = `${style} ${timeZone}`;
  const format =
    instantFormats.get(key) ??
    new Intl.DateTimeFormat("en-US", { ...INSTANT_STYLES[style], timeZone });
  instantFormats.set(key, format);
  // Runtimes differ on the space before AM, and the server's text must match the browser's.
  return format.format(new Date(instant)).replaceAll("\u202f", " ");
}

/** "2027-03-12" → "Mar 12, 2027". A calendar day, which no viewer's zone moves. */
export function formatDate(date: string): string {
  return formatInstant(date, "UTC", "date");
}

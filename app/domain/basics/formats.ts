/**
 * The site's currency and its ways of writing times and dates. A process serves one site, so they
 * are held here: the server takes them from the settings, and a browser from the root's data.
 */

export type Formats = {
  /** A lower-case code, as Stripe writes it. */
  currency: string;
  clock: "12" | "24";
  firstWeekday: "sunday" | "monday" | "saturday";
  dateOrder: "mdy" | "dmy" | "ymd";
  paper: "letter" | "a4";
};

export const DEFAULT_FORMATS: Formats = {
  currency: "usd",
  clock: "12",
  firstWeekday: "sunday",
  dateOrder: "mdy",
  paper: "letter",
};

let current = DEFAULT_FORMATS;

/** Never keep the result, or text made with it, in a module's constant: it can change. */
export function siteFormats(): Formats {
  return current;
}

export function applyFormats(formats: Formats): void {
  current = formats;
}

export function siteCurrency(): string {
  return current.currency;
}

export const WEEKDAYS = [
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
  "Sunday",
];

/** 0 for the day that the site's week begins with, up to 6. Monday is weekday 1, and Sunday 7. */
export function placeInWeek(weekday: number): number {
  const first = WEEKDAYS.findIndex((name) => name.toLowerCase() === current.firstWeekday) + 1;
  return (weekday - first + 7) % 7;
}

/** In the order of the site's week. */
export function weekdayNames(): string[] {
  const beforeMonday = placeInWeek(1);
  return [...WEEKDAYS.slice(7 - beforeMonday), ...WEEKDAYS.slice(0, 7 - beforeMonday)];
}

/** Calendar days and months, which begin at different instants in each zone. */
import { DateTime } from "luxon";
import { placeInWeek } from "./formats";
import type { Interval } from "./interval";

export interface Day extends Interval {
  /** Such as "2027-03-12". */
  date: string;
}

export const MINUTES_IN_DAY = 24 * 60;
export const NOON = 12 * 60;

export function isDate(text: string): boolean {
  return /^2\d{3}-\d\d-\d\d$/.test(text) && DateTime.fromISO(text, { zone: "utc" }).isValid;
}

export function dateAt(instant: Date, zone: string): string {
  return DateTime.fromJSDate(instant, { zone }).toFormat("yyyy-MM-dd");
}

export function addDays(date: string, days: number): string {
  return DateTime.fromISO(date, { zone: "utc" }).plus({ days }).toFormat("yyyy-MM-dd");
}

/** 1 is Monday and 7 is Sunday. */
export function weekdayOf(date: string): number {
  return new Date(date).getUTCDay() || 7;
}

/** When the zone's clocks show `minute` minutes past midnight on that date. */
export function wallTime(date: string, minute: number, zone: string): Date {
  const clock = DateTime.fromISO(date, { zone: "utc" }).plus({ minutes: minute });
  return clock.setZone(zone, { keepLocalTime: true }).toJSDate();
}

/** What the zone's clocks show at an instant, in minutes past midnight. */
export function minuteAt(instant: Date, zone: string): number {
  const { hour, minute } = DateTime.fromJSDate(instant, { zone });
  return hour * 60 + minute;
}

/** From the start of the first date to the end of the last. */
export function spanOfDates(first: string, last: string, zone: string): Interval {
  return { startsAt: wallTime(first, 0, zone), endsAt: wallTime(last, MINUTES_IN_DAY, zone) };
}

/** The first day of the date's week, as the site counts weeks. */
export function weekStartOf(date: string): string {
  return addDays(date, -placeInWeek(weekdayOf(date)));
}

export function weekAround(date: string, zone: string): Interval {
  const first = weekStartOf(date);
  return spanOfDates(first, addDays(first, 6), zone);
}

/** "2027-03-12" → "2027-03" */
export function monthOf(date: string): string {
  return date.slice(0, 7);
}

export function addMonths(month: string, months: number): string {
  return DateTime.fromISO(month, { zone: "utc" }).plus({ months }).toFormat("yyyy-MM");
}

export function spanOfMonth(month: string, zone: string): Interval {
  return spanOfDates(`${month}-01`, addDays(`${addMonths(month, 1)}-01`, -1), zone);
}

export function daysOfMonth(month: string, zone: string): Day[] {
  const days: Day[] = [];
  for (let date = `${month}-01`; monthOf(date) === month; date = addDays(date, 1)) {
    const startsAt = days.at(-1)?.endsAt ?? wallTime(date, 0, zone);
    days.push({ date, startsAt, endsAt: wallTime(date, MINUTES_IN_DAY, zone) });
  }
  return days;
}

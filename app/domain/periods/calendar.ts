/** When a retainer's periods begin and end. Each is worked out from its day of the month, so none drifts. */
import { DAY_MS } from "~/platform/clock";
import { addDays, addMonths, monthOf } from "../basics/days";
import { formatDate } from "../basics/format";
import { prorate } from "../basics/numbers";

export interface PeriodDays {
  startsOn: string;
  endsOn: string;
}

export function dayOfMonth(date: string): number {
  return Number(date.slice(8));
}

function daysFrom(first: string, next: string): number {
  return (Date.parse(next) - Date.parse(first)) / DAY_MS;
}

/** A month that is too short for the day uses its last. */
function renewalIn(month: string, renewalDay: number): string {
  const lastDay = addDays(`${addMonths(month, 1)}-01`, -1);
  return addDays(`${month}-01`, Math.min(renewalDay, dayOfMonth(lastDay)) - 1);
}

/** The first renewal after a day, or the one that comes `further` months after that. */
export function renewalAfter(date: string, renewalDay: number, further = 0): string {
  const isPast = renewalIn(monthOf(date), renewalDay) <= date;
  return renewalIn(addMonths(monthOf(date), Number(isPast) + further), renewalDay);
}

export function periodFrom(startsOn: string, renewalDay: number): PeriodDays {
  return { startsOn, endsOn: addDays(renewalAfter(startsOn, renewalDay), -1) };
}

/** The last day on which a period's hours are valid. */
export function hoursLastUntil(
  startsOn: string,
  retainer: { renewalDay: number; rolloverMonths: number },
): string {
  return addDays(renewalAfter(startsOn, retainer.renewalDay, retainer.rolloverMonths), -1);
}

/** A period's share of a monthly amount. Only a first one can be short, and is prorated by days. */
export function shareFor(amount: number, startsOn: string, renewalDay: number): number {
  const next = renewalAfter(startsOn, renewalDay);
  const previous = renewalAfter(startsOn, renewalDay, -1);
  return prorate(amount, daysFrom(startsOn, next), daysFrom(previous, next));
}

/** "Jan 31, 2027 to Feb 27, 2027" */
export function describePeriod({ startsOn, endsOn }: PeriodDays): string {
  return startsOn === endsOn
    ? formatDate(startsOn)
    : `${formatDate(startsOn)} to ${formatDate(endsOn)}`;
}

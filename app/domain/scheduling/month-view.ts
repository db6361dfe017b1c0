import { addMonths, isDate, monthOf } from "../basics/days";

/** What a month grid shows. Dates are such as "2027-03-12", and months such as "2027-03". */
export interface MonthView {
  month: string;
  /** Null where the grid cannot turn further. */
  previous: string | null;
  next: string | null;
  today: string;
  picked: string | null;
  /** `count` is of free slots in the picker, and of entries in the admin's calendar. */
  days: { date: string; count: number }[];
}

export interface MonthQuery {
  month?: string | null;
  day?: string | null;
}

/** Ignores what is not a date. A day alone implies its month. */
export function readMonthQuery(query: MonthQuery): { month: string | null; day: string | null } {
  const day = query.day && isDate(query.day) ? query.day : null;
  if (query.month && isDate(`${query.month}-01`)) return { month: query.month, day };
  return { month: day && monthOf(day), day };
}

export function neighbours(month: string): { previous: string; next: string } {
  return { previous: addMonths(month, -1), next: addMonths(month, 1) };
}

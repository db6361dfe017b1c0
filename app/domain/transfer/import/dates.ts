/** Dates as they are found in spreadsheets. */
import { addDays, isDate } from "../../basics/days";

/** How to read 03/04/2027. */
export const DATE_ORDERS = ["month-first", "day-first"] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const TIME_OF_DAY = /[T ]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)\.?[- ](?<name>\p{L}{3,9})\.?,?[- ](?<year>\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(?<name>\p{L}{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})$/u;
/** What a date becomes in a cell formatted as a number: the days since the end of 1899. */
const DAY_COUNT = /^[4-7]\d{4}$/;

function dateOf(year = "", month = "", day = ""): string {
  return `${year.padStart(4, "20")}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function candidates(text: string, order: DateOrder | null): string[] {
  if (DAY_COUNT.test(text)) return [addDays("1899-12-30", Number(text))];
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return [dateOf(...yearFirst.slice(1))];
  const named = (DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))?.groups;
  if (named) {
    const month = MONTHS.findIndex((start) => named.name?.toLowerCase().startsWith(start)) + 1;
    return [dateOf(named.year, String(month), named.day)];
  }
  const [, first, second, year] = YEAR_LAST.exec(text) ?? [];
  return [
    ...(order === "day-first" ? [] : [dateOf(year, first, second)]),
    ...(order === "month-first" ? [] : [dateOf(year, second, first)]),
  ];
}

export function withoutTimeOfDay(text: string): string {
  return text.replace(TIME_OF_DAY, "");
}

/** Without an order there may be two, the one with the month first before the other. */
export function possibleDates(text: string, order: DateOrder | null): string[] {
  return [...new Set(candidates(withoutTimeOfDay(text), order).filter(isDate))];
}

/** Such as "2027-03-31". Without an order, a date that reads both ways is a problem. */
export function readDate(
  text: string,
  order: DateOrder | null,
): { date: string } | { problem: string } {
  const cell = `Expires on "${text}"`;
  const [date, other] = possibleDates(text, order);
  if (!date) return { problem: `${cell} cannot be read. Write it like 2027-03-31` };
  if (!other) return { date };
  return { problem: `${cell} could mean ${date} or ${other}. Choose the date order under Columns` };
}

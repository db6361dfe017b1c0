/** The dates of a whole file, which are all written in one order. */
import { type DateOrder, possibleDates } from "../import/dates";
import { shortened } from "../import/findings";

export interface DateDoubt {
  /** A date that reads both ways. */
  example: string;
  readings: { monthFirst: string; dayFirst: string };
  /** The order that the file's other dates allow, if they allow only one. */
  implied: { order: DateOrder; by: string } | null;
}

/** Null if every date reads one way only. */
export function doubtAbout(texts: string[]): DateDoubt | null {
  const example = texts.find((text) => possibleDates(text, null).length > 1);
  if (example === undefined) return null;
  const [first = "", second = ""] = possibleDates(example, null);
  const doubt = { example, readings: { monthFirst: first, dayFirst: second } };
  const reads = (text: string, order: DateOrder): boolean => possibleDates(text, order).length > 0;
  const monthFirst = texts.find((text) => reads(text, "month-first") && !reads(text, "day-first"));
  const dayFirst = texts.find((text) => reads(text, "day-first") && !reads(text, "month-first"));
  if (monthFirst && !dayFirst)
    return { ...doubt, implied: { order: "month-first", by: monthFirst } };
  if (dayFirst && !monthFirst) return { ...doubt, implied: { order: "day-first", by: dayFirst } };
  return { ...doubt, implied: null };
}

export type Day = { date: string } | { problem: string };

export function readDay(text: string, order: DateOrder | null): Day {
  if (!text) return { problem: "It has no date" };
  const cell = `The date "${shortened(text)}"`;
  const [date, other] = possibleDates(text, order);
  if (other) return { problem: `${cell} could mean ${date} or ${other}` };
  if (date) return { date };
  return possibleDates(text, null).length > 0
    ? { problem: `${cell} is not written ${order?.replace("-", " ")}` }
    : { problem: `${cell} cannot be read. Write it like 2027-03-31` };
}

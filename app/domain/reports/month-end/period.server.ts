import { setImmediate as nextTurn } from "node:timers/promises";
import { addDays, addMonths, monthOf } from "../../basics/days";
import { DomainError } from "../../basics/errors";
import { formatDate } from "../../basics/format";
import type { Interval } from "../../basics/interval";
import { businessDate, startOfBusinessDay } from "../../settings/books.server";
import { type Days, type NamedDays, readDays } from "../../statements/period.server";

/** Days of the books, both included. `endsAt` is the first instant after them. */
export interface ReportPeriod extends Days, Interval {}

export function periodOf({ from, to }: Days): ReportPeriod {
  const endsAt = startOfBusinessDay(addDays(to, 1));
  return { from, to, startsAt: startOfBusinessDay(from), endsAt };
}

function wholeMonths(first: string, count: number): Days {
  return { from: `${first}-01`, to: addDays(`${addMonths(first, count)}-01`, -1) };
}

/** Last month without dates. A lone From runs to today, and a lone To from the first of its month. */
export function parseReportPeriod(typed: Days): ReportPeriod {
  const { from, to } = readDays(typed);
  const today = businessDate();
  if (!from && !to) return periodOf(wholeMonths(addMonths(monthOf(today), -1), 1));
  if (!to && from > today) throw new DomainError("A period in the future needs a To date too.");
  return periodOf({ from: from || `${monthOf(to)}-01`, to: to || today });
}

export function describeDays({ from, to }: Days): string {
  return from === to ? formatDate(from) : `${formatDate(from)} to ${formatDate(to)}`;
}

export function quickPeriods(): NamedDays[] {
  const month = monthOf(businessDate());
  const lengths = { month: 1, quarter: 3, year: 12 };
  return Object.entries(lengths).flatMap(([name, length]) => {
    const first = addMonths(month, -((Number(month.slice(5)) - 1) % length));
    return [
      { label: `Last ${name}`, ...wholeMonths(addMonths(first, -length), length) },
      { label: `This ${name}`, ...wholeMonths(first, length) },
    ];
  });
}

/** The period in pieces, a new one beginning on each of the ascending days that falls within it. */
export function cutAt(period: ReportPeriod, days: string[]): ReportPeriod[] {
  const firsts = [period.from, ...days.filter((day) => day > period.from && day <= period.to)];
  if (firsts.length === 1) return [period];
  return firsts.map((from, index) => {
    const next = firsts[index + 1];
    return periodOf({ from, to: next ? addDays(next, -1) : period.to });
  });
}

/** So that a period of centuries has few pieces: what is older is one, and so is the future. */
const MONTHS_READ_APART = 120;

/** Reads a long period a month at a time, and lets other requests in between. */
export async function* monthByMonth<Row>(
  period: ReportPeriod,
  read: (month: ReportPeriod) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  const thisMonth = monthOf(businessDate());
  const earliest = addMonths(thisMonth, -MONTHS_READ_APART);
  const firsts: string[] = [];
  let month = earliest > period.from ? earliest : monthOf(period.from);
  for (; month <= thisMonth && month < period.to; month = addMonths(month, 1)) {
    firsts.push(`${month}-01`);
  }
  for (const [index, piece] of cutAt(period, firsts).entries()) {
    if (index > 0) await nextTurn();
    yield await read(piece);
  }
}

/** All the rows of `monthByMonth`, for a query that gives few. */
export async function fromEachMonth<Row>(
  period: ReportPeriod,
  read: (month: ReportPeriod) => Promise<Row[]>,
): Promise<Row[]> {
  const months: Row[][] = [];
  for await (const rows of monthByMonth(period, read)) months.push(rows);
  return months.flat();
}

import { DateTime } from "luxon";
import { addDays, addMonths, monthOf } from "../../basics/days";
import { businessDate } from "../../settings/books.server";
import { cutAt, describeDays, type ReportPeriod } from "./period.server";
import type { Chart } from "./report";

const MOST_BARS = 12;
const MOST_WEEKS = 9;

function steps(count: number, dayAt: (step: number) => string): string[] {
  return Array.from({ length: count }, (_, step) => dayAt(step));
}

function scaleOf({ from, to }: ReportPeriod): { across: string; tick: string; firsts: string[] } {
  if (to < addDays(from, MOST_WEEKS * 7)) {
    const firsts = steps(MOST_WEEKS, (step) => addDays(from, step * 7));
    return { across: "Week", tick: "LLL d", firsts };
  }
  if (to < addMonths(monthOf(from), MOST_BARS)) {
    const firsts = steps(MOST_BARS, (step) => `${addMonths(monthOf(from), step)}-01`);
    return { across: "Month", tick: "LLL", firsts };
  }
  const lastYear = Math.min(parseInt(to), parseInt(businessDate()));
  const firsts = steps(MOST_BARS - 1, (step) => `${lastYear - step}-01-01`).reverse();
  return { across: "Year", tick: "yyyy", firsts };
}

export interface ChartPoint {
  /** A day of the period. */
  date: string;
  series: string;
  value: number;
}

/** Adds dated values up into a bar for each week, month or year, by the length of the period. */
export function chartOver(
  period: ReportPeriod,
  chart: Pick<Chart, "title" | "unit" | "series">,
  points: ChartPoint[],
): Chart {
  const { across, tick, firsts } = scaleOf(period);
  const bars = cutAt(period, firsts).map((days) => {
    const values: Record<string, number> = {};
    for (const { date, series, value } of points) {
      if (date >= days.from && date <= days.to) values[series] = (values[series] ?? 0) + value;
    }
    const first = DateTime.fromISO(days.from, { zone: "utc", locale: "en-US" });
    return { label: describeDays(days), tick: first.toFormat(tick), values };
  });
  return { ...chart, across, bars };
}

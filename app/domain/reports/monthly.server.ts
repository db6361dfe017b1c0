import { DateTime } from "luxon";
import { now } from "~/platform/clock";
import { db, Prisma } from "~/platform/db/client.server";
import type { MonthFigures } from "./monthly";

const MONTH_COUNT = 12;

/** When each of the last twelve months of a zone's calendar began, oldest first. */
export function monthStarts(timeZone: string): DateTime[] {
  const thisMonth = DateTime.fromJSDate(now(), { zone: timeZone }).startOf("month");
  return Array.from({ length: MONTH_COUNT }, (_, index) =>
    thisMonth.minus({ months: MONTH_COUNT - 1 - index }),
  );
}

/**
 * Totals by service for the months that begin at `starts`.
 * `movements` is a SELECT with the columns `service`, `at` and `amount`.
 */
export async function sumByMonth(
  movements: Prisma.Sql,
  starts: DateTime[],
): Promise<MonthFigures[]> {
  const keyOf = (start: DateTime): string => start.toISODate() ?? "";
  const latestFirst = starts
    .toReversed()
    .map((start) => Prisma.sql`WHEN at >= ${start.toJSDate()} THEN ${keyOf(start)}`);

  const sums = await db.$queryRaw<{ month: string; service: string; amount: number }[]>`
    SELECT CASE ${Prisma.join(latestFirst, " ")} END AS month, service, total(amount) AS amount
    FROM (${movements})
    WHERE at >= ${starts[0]?.toJSDate()}
    GROUP BY month, service`;

  return starts.map((start) => ({
    label: start.toFormat("MMMM yyyy", { locale: "en-US" }),
    values: Object.fromEntries(
      sums.filter((row) => row.month === keyOf(start)).map((row) => [row.service, row.amount]),
    ),
  }));
}

import { db, Prisma } from "~/platform/db/client.server";
import type { MonthFigures } from "./monthly";
import { sumByMonth } from "./monthly.server";

/**
 * Revenue has one definition: payments less refunds, without test orders. Imports and grants have
 * no payment, so they never count.
 */
function revenueMovements(userId?: string): Prisma.Sql {
  const orders = userId
    ? Prisma.sql`p."orderId" IN (SELECT "id" FROM "Order" WHERE "userId" = ${userId})`
    : Prisma.sql`TRUE`;
  // CROSS makes SQLite start from the few refunds, where it would read every payment again.
  const join = Prisma.raw(userId ? "JOIN" : "CROSS JOIN");
  const counts = Prisma.sql`NOT p."isTest" AND p."currency" = 'usd' AND ${orders}`;
  return Prisma.sql`
    SELECT p."orderId", p."receivedAt" AS at, p."amountCents" AS amount
    FROM "Payment" p WHERE ${counts}
    UNION ALL
    SELECT p."orderId", r."appliedAt", -r."amountCents"
    FROM "Refund" r ${join} "Payment" p ON p."id" = r."paymentId"
    WHERE r."appliedAt" IS NOT NULL AND ${counts}`;
}

/** All revenue so far. With `userId` it is that client's total spent. */
export async function revenueCents(userId?: string): Promise<number> {
  const [{ cents }] = await db.$queryRaw<[{ cents: number }]>`
    SELECT total(amount) AS cents FROM (${revenueMovements(userId)})`;
  return cents;
}

/** A refund counts in the month that it was made. Money with no order has the service "unmatched". */
export function revenueByMonth(timeZone: string, userId?: string): Promise<MonthFigures[]> {
  const movements = Prisma.sql`
    SELECT coalesce(o."service", 'unmatched') AS service, at, amount
    FROM (${revenueMovements(userId)}) LEFT JOIN "Order" o ON o."id" = "orderId"`;
  return sumByMonth(movements, timeZone);
}

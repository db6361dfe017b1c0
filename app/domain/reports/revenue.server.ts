import { db, Prisma } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import type { MonthFigures } from "./monthly";
import { sumByMonth } from "./monthly.server";

/**
 * Revenue has one definition: payments less refunds, without test orders. Imports and grants have
 * no payment, so they never count.
 */
function revenueMovements(clientId?: string): Prisma.Sql {
  const orders = clientId
    ? Prisma.sql`p."orderId" IN (SELECT "id" FROM "Order" WHERE "clientId" = ${clientId})`
    : Prisma.sql`TRUE`;
  // CROSS makes SQLite start from the few refunds, where it would read every payment again.
  const join = Prisma.raw(clientId ? "JOIN" : "CROSS JOIN");
  const counts = Prisma.sql`NOT p."isTest" AND p."currency" = 'usd' AND ${orders}`;
  return Prisma.sql`
    SELECT p."orderId", p."receivedAt" AS at, p."amountCents" AS amount
    FROM "Payment" p WHERE ${counts}
    UNION ALL
    SELECT p."orderId", r."appliedAt", -r."amountCents"
    FROM "Refund" r ${join} "Payment" p ON p."id" = r."paymentId"
    WHERE r."appliedAt" IS NOT NULL AND ${counts}`;
}

/** All revenue so far. With `clientId` it is that client's total spent. */
export async function revenueCents(clientId?: string): Promise<number> {
  const [{ cents }] = await db.$queryRaw<[{ cents: number }]>`
    SELECT total(amount) AS cents FROM (${revenueMovements(clientId)})`;
  return cents;
}

/** A refund counts in the month that it was made. Money with no order has the service "unmatched". */
export function revenueByMonth(timeZone: string, clientId?: string): Promise<MonthFigures[]> {
  const movements = Prisma.sql`
    SELECT coalesce(line."service", 'unmatched') AS service, at, amount
    FROM (${revenueMovements(clientId)}) AS movement
      LEFT JOIN "OrderLine" line ON line."orderId" = movement."orderId" AND line."position" = 0`;
  return sumByMonth(movements, timeZone);
}

/** Remembered figures are the same for everyone, so revenue is taken out afterwards. */
export function statsFor<Stats extends { revenueCents: number | null }>(
  actor: Principal,
  stats: Stats,
): Stats {
  return can(actor, "reports.read") ? stats : { ...stats, revenueCents: null };
}

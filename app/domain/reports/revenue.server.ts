import type { DateTime } from "luxon";
import { db, Prisma } from "~/platform/db/client.server";
import { revenueMovementsSql, revenueSharesSql } from "~/platform/db/revenue-sql";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { siteCurrency } from "../basics/formats";
import type { MonthFigures } from "./monthly";
import { monthStarts, sumByMonth } from "./monthly.server";

/** What one client has spent includes its tax. */
const CLIENT_MOVEMENTS = revenueMovementsSql("p.orderId IN clientOrders", "with tax");

function ofClient(clientId: string, select: string): Prisma.Sql {
  return Prisma.sql`
    WITH clientOrders AS (SELECT id FROM "Order" WHERE clientId = ${clientId})
    SELECT * FROM (${Prisma.raw(select)}) WHERE currency = ${siteCurrency()}`;
}

/** What one client has spent so far. */
export async function revenueCents(clientId: string): Promise<number> {
  const [{ cents }] = await db.$queryRaw<[{ cents: number }]>`
    SELECT total(amount) AS cents FROM (${ofClient(clientId, CLIENT_MOVEMENTS)})`;
  return cents;
}

/** The tallies' days are UTC's, so each day in which a month begins is read share by share. */
function talliedRevenue(starts: DateTime[]): Prisma.Sql {
  const splitDays = starts.map((start) => start.toUTC().toISODate());
  return Prisma.sql`
    SELECT service, bucket AS at, amount FROM Tally
    WHERE figure = 'dailyRevenue' AND currency = ${siteCurrency()} AND records > 0
      AND bucket > ${splitDays[0]} AND bucket NOT IN (${Prisma.join(splitDays)})
    UNION ALL
    SELECT service, +at, amount
    FROM json_each(${JSON.stringify(splitDays)}) day CROSS JOIN RevenueShare
      ON at > day.value AND at < date(day.value, '+1 day')
    WHERE currency = ${siteCurrency()}`;
}

/** By service, for the last twelve months. With `clientId` it is what that client spent. */
export function revenueByMonth(timeZone: string, clientId?: string): Promise<MonthFigures[]> {
  const starts = monthStarts(timeZone);
  const shares = clientId
    ? ofClient(clientId, revenueSharesSql(CLIENT_MOVEMENTS))
    : talliedRevenue(starts);
  return sumByMonth(shares, starts);
}

/** Takes out the revenue for a role that sees no money. */
export function statsFor<Stats extends { revenueCents: number | null }>(
  actor: Principal,
  stats: Stats,
): Stats {
  return can(actor, "reports.read") ? stats : { ...stats, revenueCents: null };
}

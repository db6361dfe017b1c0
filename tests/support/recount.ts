/** The all-time sums as plain queries over every record give them, to hold the kept ones against. */
import { expect } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { siteCurrency } from "~/domain/basics/formats";
import { balanceServiceIds } from "~/domain/catalog/store.server";
import { hoursOverview } from "~/domain/reports/hours/admin-list.server";
import type { OwedHours } from "~/domain/reports/hours/owed.server";
import { monthStarts, sumByMonth } from "~/domain/reports/monthly.server";
import { overview } from "~/domain/reports/overview.server";
import { sessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import { settings } from "~/domain/settings/store.server";
import { now } from "~/platform/clock";
import { db, Prisma } from "~/platform/db/client.server";

function movements() {
  return Prisma.sql`
    SELECT orderId, at, amount FROM Payment JOIN (
      SELECT id AS paymentId, receivedAt AS at, amountCents - taxCents AS amount FROM Payment
      UNION ALL SELECT paymentId, appliedAt, taxCents - amountCents FROM Refund
      UNION ALL SELECT paymentId, reversedAt, amountCents - taxCents FROM Refund
      UNION ALL SELECT paymentId, createdAt, -taxCents FROM TaxCorrection) ON paymentId = id
    WHERE at IS NOT NULL AND NOT isTest AND undoneAt IS NULL AND currency = ${siteCurrency()}`;
}

function revenueMonths() {
  const upTo = (comparison: string) =>
    Prisma.raw(`(
      SELECT amount * sum(iif(position ${comparison} line.position, netCents, 0)) / sum(netCents)
      FROM OrderLine WHERE orderId = line.orderId AND netCents > 0)`);
  const shares = Prisma.sql`
    SELECT coalesce(line.service, iif(line.id IS NULL, 'unmatched', 'Fees and other')) AS service, at,
      iif(line.id IS NULL OR line.product IS NOT NULL, amount, ${upTo("<=")} - ${upTo("<")}) AS amount
    FROM (${movements()}) AS movement
      LEFT JOIN OrderLine line ON line.orderId = movement.orderId AND line.netCents > 0`;
  return sumByMonth(shares, monthStarts(settings().site.timeZone));
}

async function owed() {
  const rows = await db.$queryRaw<OwedHours[]>`
    SELECT service, total(owed) AS minutes, total(reservedMinutes) AS reservedMinutes,
      round(total(1.0 * priceCents * owed / (totalMinutes + expired))) AS worthCents
    FROM (
      SELECT *, iif(expiresAt <= ${now()}, reservedMinutes, totalMinutes - usedMinutes) AS owed,
        iif(expiresAt IS NULL, 0,
          (SELECT -total(totalDelta) FROM LedgerEntry WHERE lotId = Lot.id AND kind = 'expire')) AS expired
      FROM Lot WHERE usedMinutes < totalMinutes AND NOT isTest AND voidedAt IS NULL)
    GROUP BY service`;
  return balanceServiceIds().flatMap((id) =>
    rows.filter(({ service, minutes }) => service === id && minutes > 0),
  );
}

async function hours() {
  const [stats] = await db.$queryRaw<[object]>`
    SELECT total(sold) AS soldMinutes, total(min(usedMinutes, sold)) AS usedMinutes,
      count(DISTINCT clientId) + 0.0 AS clients
    FROM (
      SELECT *, totalMinutes - (SELECT total(totalDelta) FROM LedgerEntry
        WHERE lotId = Lot.id AND kind IN ('adjust', 'expire', 'import')) AS sold
      FROM Lot WHERE voidedAt IS NULL AND NOT isTest)`;
  return stats;
}

async function sessions() {
  const [stats] = await db.$queryRaw<[{ total: number }]>`
    SELECT total(1) AS total, total(status = 'completed') AS completed,
      count(DISTINCT clientId) + 0.0 AS clients
    FROM ConsultingSession WHERE archivedAt IS NULL`;
  return stats;
}

export async function expectSumsToEqualARecount(): Promise<void> {
  const [revenue] = await db.$queryRaw<[object]>`
    SELECT total(amount) AS revenueCents FROM (${movements()})`;
  const sessionStats = await sessions();
  const query = { search: "", page: 1, showsDeleted: false };
  const { counts, money } = await overview(SYSTEM);

  expect(counts).toEqual({
    users: await db.user.count({ where: { anonymisedAt: null } }),
    sessions: sessionStats.total,
    timers: await db.timer.count({ where: { session: { archivedAt: null } } }),
    runningTimers: await db.timer.count({ where: { state: "running" } }),
  });
  expect(money).toEqual({
    ...revenue,
    paymentCount: await db.payment.count({ where: { isTest: false, undoneAt: null } }),
    revenueMonths: await revenueMonths(),
    owed: await owed(),
  });
  expect((await sessionsOverview(SYSTEM, query)).stats).toEqual({ ...sessionStats, ...revenue });
  expect((await hoursOverview(SYSTEM, query)).stats).toEqual({ ...(await hours()), ...revenue });
}

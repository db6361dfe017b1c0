import { db, Prisma } from "~/platform/db/client.server";
import { sum } from "../basics/numbers";
import { AWAITING_BANK_SQL, OWED_SQL } from "../orders/open-orders.server";
import { UNFINISHED } from "../sessions/status";
import { type HeldHours, heldHours, unspentLots } from "./hours/held.server";
import { revenueCents } from "./revenue.server";
import { type ClientSession, nextSessionOf } from "./sessions/client-list.server";
import { minutesUsedSql } from "./time-used.server";

const LOTS_SHOWN = 6;
const PENDING_SHOWN = 5;

interface Counts {
  sessions: number;
  activeSessions: number;
  pendingSessions: number;
  completedSessions: number;
  openTickets: number;
  unpaidOrders: number;
  awaitingBankCents: number;
  usedMinutes: number;
}

export interface DashboardStats extends Counts {
  availableMinutes: number;
  reservedMinutes: number;
  heldMinutes: number;
  testMinutes: number;
  spentCents: number;
}

export interface PendingSession {
  id: string;
  service: string;
  packageName: string | null;
  minutes: number;
}

export interface Dashboard {
  stats: DashboardStats;
  lots: HeldHours[];
  /** The session that is under way or booked soonest. */
  next: ClientSession | null;
  pending: PendingSession[];
}

/** One round trip. `total` gives a plain number where `count` would give a BigInt. */
async function countsOf(userId: string): Promise<Counts> {
  const [counts] = await db.$queryRaw<[Counts]>`
    SELECT
      total(archivedAt IS NULL) AS sessions,
      total(status IN (${Prisma.join(UNFINISHED)})) AS activeSessions,
      total(status = 'pending') AS pendingSessions,
      total(status = 'completed' AND archivedAt IS NULL) AS completedSessions,
      (SELECT total(status IN ('open', 'in_progress')) FROM Ticket WHERE userId = ${userId})
        AS openTickets,
      (SELECT total(1) FROM "Order" WHERE userId = ${userId} AND ${OWED_SQL}) AS unpaidOrders,
      (SELECT total(priceCents) FROM "Order" WHERE userId = ${userId} AND ${AWAITING_BANK_SQL})
        AS awaitingBankCents,
      ${minutesUsedSql(userId)} AS usedMinutes
    FROM ConsultingSession
    WHERE userId = ${userId}`;
  return counts;
}

function pendingSessionsOf(userId: string): Promise<PendingSession[]> {
  return db.consultingSession.findMany({
    where: { userId, status: "pending" },
    select: { id: true, service: true, packageName: true, minutes: true },
    orderBy: { createdAt: "asc" },
    take: PENDING_SHOWN,
  });
}

function bookableFirst(a: HeldHours, b: HeldHours): number {
  return Math.sign(b.availableMinutes) - Math.sign(a.availableMinutes);
}

export async function dashboardOf(userId: string): Promise<Dashboard> {
  const counts = await countsOf(userId);
  const lots = await heldHours(await unspentLots(userId));
  const real = lots.filter((lot) => !lot.isTest);
  const test = lots.filter((lot) => lot.isTest);
  return {
    stats: {
      ...counts,
      availableMinutes: sum(real.map((lot) => lot.availableMinutes)),
      reservedMinutes: sum(real.map((lot) => lot.reservedMinutes)),
      heldMinutes: sum(real.map((lot) => lot.heldMinutes)),
      testMinutes: sum(test.map((lot) => lot.availableMinutes)),
      spentCents: await revenueCents(userId),
    },
    lots: lots.toSorted(bookableFirst).slice(0, LOTS_SHOWN),
    next: counts.activeSessions > counts.pendingSessions ? await nextSessionOf(userId) : null,
    pending: counts.pendingSessions > 0 ? await pendingSessionsOf(userId) : [],
  };
}

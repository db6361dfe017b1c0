import { db, Prisma } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { sum } from "../basics/numbers";
import type { RetainerOverview } from "../retainers/overview.server";
import { retainersAtAGlance } from "../retainers/portal.server";
import { type UnreadReplies, unreadRepliesOf } from "../tickets/unread.server";
import { AWAITING_BANK_SQL, OWED_SQL } from "../orders/open-orders.server";
import { type HeldHours, heldHours, unspentLots } from "./hours/held.server";
import { revenueCents } from "./revenue.server";
import { type ClientSession, nextSessionOf } from "./sessions/client-list.server";
import { SESSION_COUNTS, type SessionCounts } from "./sessions/counts.server";
import { talliesOfClient } from "./tallies.server";
import { minutesUsedSql } from "./time-used.server";

const LOTS_SHOWN = 6;
const PENDING_SHOWN = 5;

interface Counts extends SessionCounts {
  openTickets: number;
  unpaidOrders: number;
  awaitingBankCents: number;
  usedMinutes: number;
}

/** What the role may not see is left out. */
export interface DashboardStats extends Partial<Counts> {
  openTickets: number;
  usedMinutes: number;
  availableMinutes: number;
  reservedMinutes: number;
  heldMinutes: number;
  testMinutes: number;
  spentCents?: number;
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
  unreadReplies: UnreadReplies;
  retainers: RetainerOverview[];
}

/** Whether the client has any. Most have none, which spares the queries for them. */
type Presence = Record<"hasReplies" | "hasRetainers", bigint>;

/** One round trip. `total` gives a plain number where `count` would give a BigInt. */
async function countsOf(actor: Person): Promise<Counts & Presence> {
  const { clientId, personId } = scopeOf(actor, "tickets.use");
  const ownTickets = personId ? Prisma.sql`AND personId = ${personId}` : Prisma.empty;
  const [counts] = await db.$queryRaw<[Counts & Presence]>`
    SELECT
      ${SESSION_COUNTS},
      (SELECT total(status IN ('open', 'in_progress')) FROM Ticket
        WHERE clientId = ${clientId} ${ownTickets}) AS openTickets,
      EXISTS (SELECT 1 FROM Ticket WHERE clientId = ${clientId} AND hasUnreadReply) AS hasReplies,
      EXISTS (SELECT 1 FROM Retainer WHERE clientId = ${clientId}) AS hasRetainers,
      (SELECT total(1) FROM "Order" WHERE clientId = ${clientId} AND ${OWED_SQL}) AS unpaidOrders,
      (SELECT total(outstandingCents) FROM "Order" WHERE clientId = ${clientId} AND ${AWAITING_BANK_SQL})
        AS awaitingBankCents,
      ${minutesUsedSql(clientId)} AS usedMinutes
    FROM ${talliesOfClient("sessionsOfClient", clientId)}`;
  return counts;
}

/** Those that this person can give a time. */
async function pendingSessionsOf(actor: Person): Promise<PendingSession[]> {
  if (!can(actor, "sessions.book")) return [];
  return db.consultingSession.findMany({
    where: { ...scopeOf(actor, "sessions.book"), archivedAt: null, status: "pending" },
    select: { id: true, service: true, packageName: true, minutes: true },
    orderBy: { createdAt: "asc" },
    take: PENDING_SHOWN,
  });
}

function bookableFirst(a: HeldHours, b: HeldHours): number {
  return Math.sign(b.availableMinutes) - Math.sign(a.availableMinutes);
}

export async function dashboardOf(actor: Person): Promise<Dashboard> {
  const { clientId } = scopeOf(actor, "hours.read");
  const { hasReplies, hasRetainers, ...figures } = await countsOf(actor);
  const { openTickets, usedMinutes, unpaidOrders, awaitingBankCents, ...counts } = figures;
  const lots = await heldHours(await unspentLots(clientId));
  const real = lots.filter((lot) => !lot.isTest);
  const test = lots.filter((lot) => lot.isTest);
  return {
    stats: {
      openTickets,
      usedMinutes,
      ...(can(actor, "sessions.read") && counts),
      ...(can(actor, "orders.read") && {
        unpaidOrders,
        awaitingBankCents,
        spentCents: await revenueCents(clientId),
      }),
      availableMinutes: sum(real.map((lot) => lot.availableMinutes)),
      reservedMinutes: sum(real.map((lot) => lot.reservedMinutes)),
      heldMinutes: sum(real.map((lot) => lot.heldMinutes)),
      testMinutes: sum(test.map((lot) => lot.availableMinutes)),
    },
    lots: lots.toSorted(bookableFirst).slice(0, LOTS_SHOWN),
    next: counts.activeSessions > counts.pendingSessions ? await nextSessionOf(actor) : null,
    pending: counts.pendingSessions > 0 ? await pendingSessionsOf(actor) : [],
    unreadReplies: hasReplies ? await unreadRepliesOf(actor) : { latest: [], ticketCount: 0 },
    retainers: hasRetainers ? await retainersAtAGlance(actor) : [],
  };
}

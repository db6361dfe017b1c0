import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import type { Actor } from "../actor";
import { postEntry } from "../ledger/entries.server";
import { freeMinutes, hasExpired } from "../ledger/lot";
import { forfeitFreeMinutes, reservationsOf } from "../ledger/reservations.server";
import { cancelSession } from "../sessions/cancel.server";

interface Claim {
  actor: Actor;
  lot: Lot;
  /** What the refunds take back, less what they have already removed. */
  minutes: number;
  /** What the client is still paying for. */
  keptMinutes: number;
  reason: string;
}

export interface Removal {
  removed: number;
  /** Minutes that were refunded but are already used, or held by a session that has begun. */
  shortfall: number;
  cancelledSessions: number;
}

/** Minutes that were lost to expiry or voiding are not owed a second time. */
function minutesOwed(lot: Lot, { minutes, keptMinutes }: Claim): number {
  const hasLapsed = lot.voidedAt !== null || hasExpired(lot, now());
  return Math.max(0, hasLapsed ? Math.min(minutes, lot.totalMinutes - keptMinutes) : minutes);
}

/** The sessions that hold minutes of a lot and lie ahead: those with no time, then the latest. */
async function futureBookings(tx: Tx, lot: Lot): Promise<string[]> {
  const sessions = await tx.consultingSession.findMany({
    where: {
      userId: lot.userId,
      OR: [{ status: "pending" }, { status: "scheduled", startsAt: { gt: now() } }],
    },
    orderBy: [{ startsAt: { sort: "desc", nulls: "first" } }, { id: "desc" }],
    select: { id: true },
  });
  const holders: string[] = [];
  for (const { id } of sessions) {
    const reservations = await reservationsOf(tx, id);
    if (reservations.some((reservation) => reservation.lot.id === lot.id)) holders.push(id);
  }
  return holders;
}

/** Takes refunded minutes from a lot: the available ones first, then by cancelling bookings. */
export async function removeMinutes(tx: Tx, claim: Claim): Promise<Removal> {
  const { actor, reason } = claim;
  let { lot } = claim;
  let cancelledSessions = 0;
  for (const sessionId of await futureBookings(tx, lot)) {
    if (freeMinutes(lot) >= minutesOwed(lot, claim)) break;
    await cancelSession(tx, { actor, sessionId, reason: "Its time was refunded" });
    cancelledSessions += 1;
    lot = await tx.lot.findUniqueOrThrow({ where: { id: lot.id } });
  }

  const owed = minutesOwed(lot, claim);
  const removed = Math.min(owed, freeMinutes(lot));
  if (removed > 0) {
    await postEntry(tx, { actor, lot, kind: "refund", change: { total: -removed }, reason });
  }
  return { removed, shortfall: owed - removed, cancelledSessions };
}

/** Gives back the minutes of a refund that did not happen. Cancelled bookings stay cancelled. */
export async function restoreMinutes(
  tx: Tx,
  { minutes, ...entry }: Omit<Claim, "keptMinutes">,
): Promise<void> {
  const lot = await postEntry(tx, { ...entry, kind: "refund", change: { total: minutes } });
  await forfeitFreeMinutes(tx, entry.actor, lot);
}

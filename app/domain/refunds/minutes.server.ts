import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import type { Actor } from "../actor";
import { postEntry } from "../ledger/entries.server";
import { freeMinutes } from "../ledger/lot";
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

/** Minutes that went when the lot was voided are not owed a second time. */
function minutesOwed({ lot, minutes, keptMinutes }: Claim): number {
  return Math.max(0, lot.voidedAt ? Math.min(minutes, lot.totalMinutes - keptMinutes) : minutes);
}

/** The free minutes, and those lost to expiry, which an admin could otherwise bring back. */
async function unspentMinutes(tx: Tx, lot: Lot): Promise<number> {
  if (lot.voidedAt) return 0;
  const { _sum } = await tx.ledgerEntry.aggregate({
    _sum: { totalDelta: true },
    where: { lotId: lot.id, kind: "expire" },
  });
  return freeMinutes(lot) - (_sum.totalDelta ?? 0);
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
  const owed = minutesOwed(claim);
  let cancelledSessions = 0;
  for (const sessionId of await futureBookings(tx, lot)) {
    if ((await unspentMinutes(tx, lot)) >= owed) break;
    await cancelSession(tx, { actor, sessionId, reason: "Its time was refunded" });
    cancelledSessions += 1;
    lot = await tx.lot.findUniqueOrThrow({ where: { id: lot.id } });
  }

  const removed = Math.min(owed, await unspentMinutes(tx, lot));
  if (removed > freeMinutes(lot)) {
    const change = { total: removed - freeMinutes(lot) };
    const entry = { actor, lot, change, reason: "Expired hours brought back for a refund" };
    lot = await postEntry(tx, { ...entry, kind: "expire" });
  }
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

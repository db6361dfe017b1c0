import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { forfeitFreeMinutes, postEntry } from "../ledger/entries.server";
import { freeMinutes } from "../ledger/lot";
import { writtenOffFrom } from "../ledger/split.server";
import type { LotClaim } from "../orders/refund-claims.server";
import { cancelSession } from "../sessions/cancel.server";
import { reservationsOf } from "../sessions/reservations.server";

interface Claim extends LotClaim {
  actor: Principal;
  reason: string;
}

export interface Removal {
  removed: number;
  /** Minutes that were refunded but are already used, or held by a session that has begun. */
  shortfall: number;
  cancelledSessions: number;
}

/** Minutes that went when the lot was voided are not owed a second time. */
function minutesOwed({ lot, minutes, keptMinutes }: LotClaim): number {
  return Math.max(0, lot.voidedAt ? Math.min(minutes, lot.totalMinutes - keptMinutes) : minutes);
}

/** The free minutes, and those lost to expiry, which an admin could otherwise bring back. */
async function unspentMinutes(tx: Tx, lot: Lot): Promise<number> {
  if (lot.voidedAt) return 0;
  return freeMinutes(lot) + (await writtenOffFrom(tx, lot));
}

/** A session that lies ahead, which a refund may cancel. */
export interface Booking {
  id: string;
  minutes: number;
  startsAt: string | null;
  /** What it holds of the lot in question. */
  heldMinutes: number;
}

/** What a refund can take from a lot, in the order that it does. */
export interface BookedTime {
  unspentMinutes: number;
  /** Those with no time, then the latest. */
  bookings: Booking[];
}

export async function bookedTimeOf(reader: Tx, lot: Lot): Promise<BookedTime> {
  const sessions = await reader.consultingSession.findMany({
    where: {
      clientId: lot.clientId,
      OR: [{ status: "pending" }, { status: "scheduled", startsAt: { gt: now() } }],
    },
    orderBy: [{ startsAt: { sort: "desc", nulls: "first" } }, { id: "desc" }],
  });
  const bookings: Booking[] = [];
  for (const { id, minutes, startsAt } of sessions) {
    const reservations = await reservationsOf(reader, id);
    const held = reservations.find((reservation) => reservation.lot.id === lot.id);
    if (!held) continue;
    bookings.push({
      id,
      minutes,
      startsAt: startsAt?.toISOString() ?? null,
      heldMinutes: held.minutes,
    });
  }
  return { unspentMinutes: await unspentMinutes(reader, lot), bookings };
}

/** The bookings that must go before a lot can give up so many minutes. */
export async function bookingsToCancel(tx: Tx, lot: Lot, minutes: number): Promise<Booking[]> {
  const time = await bookedTimeOf(tx, lot);
  const cancelled: Booking[] = [];
  let lacking = minutes - time.unspentMinutes;
  for (const booking of time.bookings) {
    if (lacking <= 0) break;
    cancelled.push(booking);
    lacking -= booking.heldMinutes;
  }
  return cancelled;
}

/** Takes refunded minutes from a lot: the available ones first, then by cancelling bookings. */
export async function removeMinutes(tx: Tx, claim: Claim): Promise<Removal> {
  const { actor, reason } = claim;
  const owed = minutesOwed(claim);
  const bookings = await bookingsToCancel(tx, claim.lot, owed);
  for (const { id: sessionId } of bookings) {
    await cancelSession(tx, { actor, sessionId, reason: "Its time was refunded" });
  }

  let lot = await tx.lot.findUniqueOrThrow({ where: { id: claim.lot.id } });
  const removed = Math.min(owed, await unspentMinutes(tx, lot));
  if (removed > freeMinutes(lot)) {
    const change = { total: removed - freeMinutes(lot) };
    const entry = { actor, lot, change, reason: "Expired hours brought back for a refund" };
    lot = await postEntry(tx, { ...entry, kind: "expire" });
  }
  if (removed > 0) {
    await postEntry(tx, { actor, lot, kind: "refund", change: { total: -removed }, reason });
  }
  return { removed, shortfall: owed - removed, cancelledSessions: bookings.length };
}

/** Gives back the minutes of a refund that did not happen. Cancelled bookings stay cancelled. */
export async function restoreMinutes(
  tx: Tx,
  { minutes, ...entry }: Omit<Claim, "keptMinutes">,
): Promise<void> {
  const lot = await postEntry(tx, { ...entry, kind: "refund", change: { total: minutes } });
  await forfeitFreeMinutes(tx, entry.actor, lot);
}

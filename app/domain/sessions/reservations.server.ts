import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { formatCount } from "../basics/format";
import { prorate } from "../basics/numbers";
import { serviceName } from "../catalog/store.server";
import { type Purse, spendableLots } from "../ledger/balance.server";
import { capReturned } from "../ledger/capped.server";
import { forfeitFreeMinutes, type NewEntry, postEntry } from "../ledger/entries.server";
import { freeMinutes, totalFreeMinutes } from "../ledger/lot";
import { watchingBalance } from "../ledger/low-balance.server";
import { collectShortfall } from "../orders/refund-claims.server";

interface Holding {
  lot: Lot;
  minutes: number;
}

interface SessionChange {
  actor: Principal;
  session: Purse & { id: string; createdAt: Date; workedOn?: string | null };
  reason: string;
}

/**
 * Sets minutes aside for a session, from one named lot or else in spending order.
 * Returns what they are worth in cents, at the price the client paid for them.
 */
export async function reserveMinutes(
  tx: Tx,
  { actor, session, reason, minutes, lotId }: SessionChange & { minutes: number; lotId?: string },
): Promise<number> {
  const lots = (await spendableLots(tx, session)).filter((lot) => !lotId || lot.id === lotId);
  const available = totalFreeMinutes(lots);
  if (available < minutes) {
    throw new DomainError(
      `That needs ${formatCount(minutes, "minute")}, but the ${serviceName(session.service)} balance has ${available} available.`,
    );
  }

  let wanted = minutes;
  let worthCents = 0;
  for (const lot of lots) {
    if (wanted === 0) break;
    const reserved = Math.min(wanted, freeMinutes(lot));
    const change = { reserved };
    await postEntry(tx, { actor, lot, kind: "reserve", change, reason, sessionId: session.id });
    worthCents += prorate(lot.priceCents, reserved, lot.totalMinutes);
    wanted -= reserved;
  }
  return worthCents;
}

async function holdingsOf(
  tx: Tx,
  sessionId: string,
  figure: "reservedDelta" | "usedDelta",
): Promise<Holding[]> {
  const entries = await tx.ledgerEntry.findMany({
    where: { sessionId },
    include: { lot: true },
    orderBy: { id: "asc" },
  });
  const held = new Map<string, Holding>();
  for (const { lot, ...entry } of entries) {
    held.set(lot.id, { lot, minutes: (held.get(lot.id)?.minutes ?? 0) + entry[figure] });
  }
  return [...held.values()].filter(({ minutes }) => minutes > 0);
}

/** What a session holds in each lot, in the order that it was reserved. */
export function reservationsOf(tx: Tx, sessionId: string): Promise<Holding[]> {
  return holdingsOf(tx, sessionId, "reservedDelta");
}

/** What a finished session has used of each lot. */
export function usesOf(tx: Tx, sessionId: string): Promise<Holding[]> {
  return holdingsOf(tx, sessionId, "usedDelta");
}

export async function assertNotFrozen(tx: Tx, sessionId: string): Promise<void> {
  if ((await reservationsOf(tx, sessionId)).some(({ lot }) => lot.frozenAt)) {
    throw new DomainError("This session's minutes are frozen while their payment is disputed.");
  }
}

/** Posts an entry that frees a session's minutes, which a refund or an expiry may then claim. */
async function giveBack(tx: Tx, { session, ...entry }: SessionChange & NewEntry): Promise<void> {
  const { actor } = entry;
  const lot = await postEntry(tx, entry);
  await forfeitFreeMinutes(tx, actor, await collectShortfall(tx, { actor, lot, session }));
}

/** Spends `used` of the minutes held in one lot, and releases the others. */
async function settleInLot(
  tx: Tx,
  { actor, session, reason }: SessionChange,
  { lot, minutes, used }: Holding & { used: number },
): Promise<void> {
  const entry = { actor, lot, reason, sessionId: session.id };
  if (used > 0) {
    entry.lot = await postEntry(tx, { ...entry, kind: "use", change: { used, reserved: -used } });
    await tx.lot.update({ where: { id: lot.id }, data: { lastUsedAt: now() } });
  }
  if (used < minutes) {
    const change = { reserved: used - minutes };
    await giveBack(tx, { ...entry, session, kind: "release", change });
  }
}

/** Ends a session's reservation: `usedMinutes` are spent, and the rest return to their lots. */
export function settleReservation(
  tx: Tx,
  { usedMinutes, ...change }: SessionChange & { usedMinutes: number },
): Promise<void> {
  const { session } = change;
  return watchingBalance(tx, session, async () => {
    let toUse = usedMinutes;
    for (const reservation of await reservationsOf(tx, session.id)) {
      const used = Math.min(toUse, reservation.minutes);
      await settleInLot(tx, change, { ...reservation, used });
      toUse -= used;
    }
    if (toUse > 0) throw new Error(`Session ${session.id} used more minutes than it reserved.`);
  });
}

/** Gives back minutes that a finished session used, to the lots that it drew on last. */
export async function returnUsedMinutes(
  tx: Tx,
  { actor, session, reason, minutes, lotId }: SessionChange & { minutes: number; lotId?: string },
): Promise<void> {
  let toReturn = minutes;
  for (const { lot, minutes: used } of (await usesOf(tx, session.id)).reverse()) {
    // An admin may have edited the lot's used minutes down since.
    const returned = Math.min(toReturn, used, lot.usedMinutes);
    if (returned === 0 || (lotId && lot.id !== lotId)) continue;
    const entry = { actor, lot, reason, sessionId: session.id, change: { used: -returned } };
    await giveBack(tx, { ...entry, session, kind: "adjust" });
    const { workedOn } = session;
    if (workedOn) await capReturned(tx, { actor, before: lot, workedOn, minutes: returned });
    toReturn -= returned;
  }
  if (toReturn > 0) {
    throw new DomainError(
      `Only ${formatCount(minutes - toReturn, "minute")} can be returned, because this session's hours package has been edited since.`,
    );
  }
}

import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import type { Actor } from "../actor";
import { prorate } from "../catalog/products";
import { serviceName } from "../catalog/services";
import { DomainError } from "../errors";
import { formatCount } from "../format";
import { type Purse, spendableLots } from "./balance.server";
import { postEntry } from "./entries.server";
import { freeMinutes, hasExpired } from "./lot";

interface SessionChange {
  actor: Actor;
  session: Purse & { id: string };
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
  const available = lots.reduce((total, lot) => total + freeMinutes(lot), 0);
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

/** What a session holds in each lot, in the order that it was reserved. */
export async function reservationsOf(
  tx: Tx,
  sessionId: string,
): Promise<{ lot: Lot; minutes: number }[]> {
  const entries = await tx.ledgerEntry.findMany({
    where: { sessionId },
    include: { lot: true },
    orderBy: { id: "asc" },
  });
  const held = new Map<string, { lot: Lot; minutes: number }>();
  for (const { lot, reservedDelta } of entries) {
    held.set(lot.id, { lot, minutes: (held.get(lot.id)?.minutes ?? 0) + reservedDelta });
  }
  return [...held.values()].filter(({ minutes }) => minutes > 0);
}

/** Removes what is free in a lot that has expired or been voided. Other lots are left alone. */
export async function forfeitFreeMinutes(tx: Tx, actor: Actor, lot: Lot): Promise<void> {
  const change = { total: -freeMinutes(lot) };
  if (change.total === 0) return;
  if (lot.voidedAt) {
    await postEntry(tx, { actor, lot, kind: "adjust", change, reason: "Hours removed" });
  } else if (hasExpired(lot, now())) {
    await postEntry(tx, { actor, lot, kind: "expire", change, reason: "Hours expired" });
  }
}

/** Ends a session's reservation: `usedMinutes` are spent, and the rest return to their lots. */
export async function settleReservation(
  tx: Tx,
  { actor, session, reason, usedMinutes }: SessionChange & { usedMinutes: number },
): Promise<void> {
  let toUse = usedMinutes;
  for (const reservation of await reservationsOf(tx, session.id)) {
    const entry = { actor, reason, sessionId: session.id };
    const used = Math.min(toUse, reservation.minutes);
    const released = reservation.minutes - used;
    let { lot } = reservation;
    if (used > 0) {
      lot = await postEntry(tx, { ...entry, lot, kind: "use", change: { used, reserved: -used } });
      await tx.lot.update({ where: { id: lot.id }, data: { lastUsedAt: now() } });
    }
    if (released > 0) {
      lot = await postEntry(tx, {
        ...entry,
        lot,
        kind: "release",
        change: { reserved: -released },
      });
      await forfeitFreeMinutes(tx, actor, lot);
    }
    toUse -= used;
  }
  if (toUse > 0) throw new Error(`Session ${session.id} used more minutes than it reserved.`);
}

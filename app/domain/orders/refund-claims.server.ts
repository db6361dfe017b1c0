import type { Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { clearFlag, raiseFlag, rewordFlag } from "../audit/flags.server";
import { found } from "../basics/errors";
import { formatCount, formatMoney } from "../basics/format";
import { postEntry } from "../ledger/entries.server";
import { freeMinutes } from "../ledger/lot";
import type { Books } from "./books";
import { readBooks } from "./books.server";
import { adminOrderPath } from "./paths";
import { creditsThatTake, describeRefund, minutesForfeited } from "./refund-rules";

/** A credit or an undone payment, for which minutes leave a lot. */
export interface Cause {
  id: string;
  /** Such as "Refunded $75.00". */
  reason: string;
  at: Date;
}

/** Oldest first. */
export function causesOf(order: Books): Cause[] {
  const credits = creditsThatTake(order).map(({ id, kind, totalCents, createdAt }) => ({
    id,
    reason: describeRefund({ kind, amountCents: totalCents }),
    at: createdAt,
  }));
  const undone = order.payments.flatMap(({ id, amountCents, undoneAt }) =>
    undoneAt && order.status !== "paid"
      ? { id, reason: `Undid a payment of ${formatMoney(amountCents)}`, at: undoneAt }
      : [],
  );
  return [...credits, ...undone].toSorted((a, b) => a.at.getTime() - b.at.getTime());
}

function shortfallFlag(order: Books, lot: Lot, cause: { id: string }): string {
  return `refund-shortfall:${cause.id}${order.lines.length > 1 ? `:${lot.id}` : ""}`;
}

/** For a cause that no longer stands. */
export async function clearShortfalls(tx: Tx, order: Books, cause: { id: string }): Promise<void> {
  for (const lot of await tx.lot.findMany({ where: { orderId: order.id } })) {
    await clearFlag(tx, shortfallFlag(order, lot, cause));
  }
}

function describeShortfall({ reason }: Cause, minutes: number): string {
  return `${reason}, but ${formatCount(minutes, "minute")} of that time had been used or was due, and could not be taken back.`;
}

export function flagShortfall(
  tx: Tx,
  order: Books,
  { lot, cause, minutes }: { lot: Lot; cause: Cause; minutes: number },
): Promise<void> {
  return raiseFlag(tx, {
    key: shortfallFlag(order, lot, cause),
    topic: "payment",
    message: describeShortfall(cause, minutes),
    path: adminOrderPath(order.id),
  });
}

export interface LotClaim {
  lot: Lot;
  /** What has yet to leave the lot. Below zero, too much has. */
  minutes: number;
  /** What the client is still paying for. */
  keptMinutes: number;
}

/** How one of an order's lots stands against the order's books. */
export async function claimOn(reader: Tx, order: Books, lot: Lot): Promise<LotClaim> {
  const line = found(
    order.lines.find(({ id }) => id === lot.lineId),
    "line",
  );
  const { _sum } = await reader.ledgerEntry.aggregate({
    where: { lotId: lot.id, kind: "refund" },
    _sum: { totalDelta: true },
  });
  const forfeited = minutesForfeited(order, line);
  return {
    lot,
    minutes: forfeited + (_sum.totalDelta ?? 0),
    keptMinutes: line.minutes - forfeited,
  };
}

/** Transactions run one at a time, so this only ever holds the current one's. */
const lotsBeingClaimed = new Set<string>();

/** While a refund cancels sessions to get at their minutes, it takes what is owed by itself. */
export async function whileClaiming<Result>(
  lots: Lot[],
  work: () => Promise<Result>,
): Promise<Result> {
  for (const { id } of lots) lotsBeingClaimed.add(id);
  try {
    return await work();
  } finally {
    lotsBeingClaimed.clear();
  }
}

interface HeldBySession {
  lot: Lot;
  session: { createdAt: Date };
}

interface Shortfall {
  order: Books;
  latest: Cause;
  /** Minutes that were refunded and have yet to leave the lot. */
  owed: number;
}

const HAS_CAUSE = {
  OR: [{ credits: { some: {} } }, { payments: { some: { undoneAt: { not: null } } } }],
};

async function shortfallOf(reader: Tx, { lot, session }: HeldBySession): Promise<Shortfall | null> {
  if (!lot.orderId || lot.voidedAt) return null;
  if (!(await reader.order.count({ where: { id: lot.orderId, ...HAS_CAUSE } }))) return null;
  const order = await readBooks(reader, lot.orderId);
  const latest = causesOf(order).at(-1);
  // A later session holds time that an admin has added since.
  if (!latest || latest.at < session.createdAt) return null;
  return { order, latest, owed: (await claimOn(reader, order, lot)).minutes };
}

/** How many minutes refunds would take from the lot, were this session to give its own back. */
export async function minutesClaimedByRefunds(reader: Tx, held: HeldBySession): Promise<number> {
  return (await shortfallOf(reader, held))?.owed ?? 0;
}

/**
 * A refund cannot take minutes that a session holds or has used. When that session gives some
 * back, they go to the refund, not to the balance. Returns the lot as it then stands.
 */
export async function collectShortfall(
  tx: Tx,
  { actor, lot, session }: HeldBySession & { actor: Principal },
): Promise<Lot> {
  const shortfall = lotsBeingClaimed.has(lot.id) ? null : await shortfallOf(tx, { lot, session });
  if (!shortfall) return lot;
  const { order, latest, owed } = shortfall;
  const taken = Math.min(owed, freeMinutes(lot));
  if (taken <= 0) return lot;

  await tx.refund.updateMany({
    where: { id: latest.id },
    data: { minutesRemoved: { increment: taken } },
  });
  if (taken < owed) {
    await rewordFlag(
      tx,
      shortfallFlag(order, lot, latest),
      describeShortfall(latest, owed - taken),
    );
  } else {
    for (const cause of causesOf(order)) await clearFlag(tx, shortfallFlag(order, lot, cause));
  }
  return postEntry(tx, {
    actor,
    lot,
    kind: "refund",
    change: { total: -taken },
    reason: latest.reason,
  });
}

import type { Lot, Payment, Refund, Tx } from "~/platform/db/client.server";
import type { Actor } from "../actor";
import { clearFlag, raiseFlag, rewordFlag } from "../audit/flags.server";
import { formatCount } from "../format";
import { postEntry } from "../ledger/entries.server";
import { freeMinutes } from "../ledger/lot";
import { adminOrderPath } from "../orders/documents";
import { describeRefund, isStanding, minutesRefunded, totalRemoved } from "./rules";

export function shortfallFlag(refund: Refund): string {
  return `refund-shortfall:${refund.id}`;
}

function describeShortfall(refund: Refund, minutes: number): string {
  return `${describeRefund(refund)}, but ${formatCount(minutes, "minute")} of that time had been used or was due, and could not be taken back.`;
}

export function flagShortfall(tx: Tx, lot: Lot, refund: Refund, minutes: number): Promise<void> {
  return raiseFlag(tx, {
    key: shortfallFlag(refund),
    topic: "payment",
    message: describeShortfall(refund, minutes),
    path: adminOrderPath(lot.orderId),
  });
}

/** The refunds in force, less any discounts since the last of them, which take no minutes. */
function refundsThatTake({ refunds }: Payment & { refunds: Refund[] }): Refund[] {
  const applied = refunds.filter(({ appliedAt }) => appliedAt);
  return applied.slice(0, applied.findLastIndex(({ kind }) => kind !== "discount") + 1);
}

/**
 * A refund cannot take minutes that a session holds or has used. When that session gives some
 * back, they go to the refund, not to the balance. Returns the lot as it then stands.
 */
export async function collectShortfall(
  tx: Tx,
  { actor, lot, session }: { actor: Actor; lot: Lot; session: { createdAt: Date } },
): Promise<Lot> {
  if (!lot.orderId || lot.voidedAt) return lot;
  const payment = await tx.payment.findFirst({
    where: { orderId: lot.orderId, settlesOrder: true },
    include: { order: true, refunds: { orderBy: { id: "asc" } } },
  });
  if (!payment?.order) return lot;
  // A refund that is cancelling this session right now takes what is owed by itself.
  if (payment.refunds.some((refund) => isStanding(refund) && !refund.appliedAt)) return lot;
  const refunds = refundsThatTake(payment);
  const latest = refunds.at(-1);
  // A later session holds time that an admin has added since.
  if (!latest?.appliedAt || latest.appliedAt < session.createdAt) return lot;

  const due = minutesRefunded(payment.order.minutes, { ...payment, refunds });
  const owed = due - totalRemoved(payment);
  const taken = Math.min(owed, freeMinutes(lot));
  if (taken <= 0) return lot;

  const data = { minutesRemoved: { increment: taken } };
  await tx.refund.update({ where: { id: latest.id }, data });
  if (taken < owed) {
    await rewordFlag(tx, shortfallFlag(latest), describeShortfall(latest, owed - taken));
  } else {
    for (const refund of refunds) await clearFlag(tx, shortfallFlag(refund));
  }
  const reason = describeRefund(latest);
  return postEntry(tx, { actor, lot, kind: "refund", change: { total: -taken }, reason });
}

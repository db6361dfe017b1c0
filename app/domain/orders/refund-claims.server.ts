import type { Lot, Payment, Refund, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { clearFlag, raiseFlag, rewordFlag } from "../audit/flags.server";
import { formatCount } from "../basics/format";
import { postEntry } from "../ledger/entries.server";
import { freeMinutes } from "../ledger/lot";
import { readItem } from "./item.server";
import { adminOrderPath } from "./paths";
import { describeRefund, isStanding, minutesRefunded, totalRemoved } from "./refund-rules";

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
  const inForce = refunds.filter((refund) => refund.appliedAt || isStanding(refund));
  return inForce.slice(0, inForce.findLastIndex(({ kind }) => kind !== "discount") + 1);
}

interface HeldBySession {
  lot: Lot;
  session: { createdAt: Date };
}

interface RefundClaim {
  refunds: Refund[];
  latest: Refund;
  /** Minutes that were refunded and have yet to leave the lot. */
  owed: number;
  isBeingApplied: boolean;
}

async function claimOn(reader: Tx, { lot, session }: HeldBySession): Promise<RefundClaim | null> {
  if (!lot.orderId || lot.voidedAt) return null;
  const payment = await reader.payment.findFirst({
    where: { orderId: lot.orderId, settlesOrder: true },
    include: { refunds: { orderBy: { id: "asc" } } },
  });
  if (!payment) return null;
  const refunds = refundsThatTake(payment);
  const latest = refunds.at(-1);
  // A later session holds time that an admin has added since.
  if (!latest || (latest.appliedAt && latest.appliedAt < session.createdAt)) return null;

  const { minutes } = await readItem(reader, { id: lot.orderId });
  const due = minutesRefunded(minutes, { ...payment, refunds });
  const isBeingApplied = payment.refunds.some((refund) => isStanding(refund) && !refund.appliedAt);
  return { refunds, latest, owed: due - totalRemoved(payment), isBeingApplied };
}

/** How many minutes refunds would take from the lot, were this session to give its own back. */
export async function minutesClaimedByRefunds(reader: Tx, held: HeldBySession): Promise<number> {
  return (await claimOn(reader, held))?.owed ?? 0;
}

/**
 * A refund cannot take minutes that a session holds or has used. When that session gives some
 * back, they go to the refund, not to the balance. Returns the lot as it then stands.
 */
export async function collectShortfall(
  tx: Tx,
  { actor, lot, session }: HeldBySession & { actor: Principal },
): Promise<Lot> {
  const claim = await claimOn(tx, { lot, session });
  // A refund that is cancelling this session right now takes what is owed by itself.
  if (!claim || claim.isBeingApplied) return lot;
  const { refunds, latest, owed } = claim;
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

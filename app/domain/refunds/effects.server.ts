import { now } from "~/platform/clock";
import type { Lot, Order, Payment, Refund, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatCount, formatMoney } from "../basics/format";
import { type Bought, boughtWith } from "../orders/item.server";
import { flagShortfall, shortfallFlag } from "../orders/refund-claims.server";
import {
  describeRefund,
  isStanding,
  minutesRefunded,
  refundedCents,
  totalRemoved,
} from "../orders/refund-rules";
import { strayPaymentFlag } from "../payments/stray-payments.server";
import { mailRefund, mailRefundFailed } from "./mails.server";
import { type Removal, removeMinutes, restoreMinutes } from "./minutes.server";

type PaymentBooks = Payment & { refunds: Refund[]; order: Order | null };

/** The minutes that a payment bought, and where its refunds leave them. */
interface Refunded extends Bought {
  refundedMinutes: number;
  removedMinutes: number;
}

function readBooks(tx: Tx, refund: Refund): Promise<PaymentBooks> {
  return tx.payment.findUniqueOrThrow({
    where: { id: refund.paymentId },
    include: { refunds: { orderBy: { id: "asc" } }, order: true },
  });
}

async function refundedOf(tx: Tx, payment: PaymentBooks): Promise<Refunded | null> {
  const bought = await boughtWith(tx, payment);
  return (
    bought && {
      ...bought,
      refundedMinutes: minutesRefunded(bought.minutes, payment),
      removedMinutes: totalRemoved(payment),
    }
  );
}

async function changeWorth(tx: Tx, lot: Lot, cents: number): Promise<void> {
  const priceCents = Math.max(0, lot.priceCents + cents);
  await tx.lot.update({ where: { id: lot.id }, data: { priceCents } });
}

async function takeBack(
  tx: Tx,
  actor: Principal,
  refund: Refund,
  bought: Refunded,
): Promise<Removal> {
  const reason = describeRefund(refund);
  const removal = await removeMinutes(tx, {
    actor,
    lot: bought.lot,
    minutes: bought.refundedMinutes - bought.removedMinutes,
    keptMinutes: bought.minutes - bought.refundedMinutes,
    reason,
  });
  if (removal.shortfall > 0) await flagShortfall(tx, bought.lot, refund, removal.shortfall);
  return removal;
}

/** What follows from money going back. The refund's row must already be standing. */
export async function applyRefund(tx: Tx, actor: Principal, refund: Refund): Promise<void> {
  const payment = await readBooks(tx, refund);
  const bought = await refundedOf(tx, payment);
  const removal =
    bought && refund.kind !== "discount" ? await takeBack(tx, actor, refund, bought) : null;
  const minutesRemoved = removal?.removed ?? 0;
  await tx.refund.update({ where: { id: refund.id }, data: { appliedAt: now(), minutesRemoved } });
  if (bought) await changeWorth(tx, bought.lot, -refund.amountCents);
  if (refundedCents(payment) >= payment.amountCents) await clearFlag(tx, strayPaymentFlag(payment));

  if (payment.order && refund.kind !== "lost_dispute") {
    await mailRefund(tx, { order: payment.order, payment, refund, removal });
  }
  await recordAudit(tx, {
    actor,
    action: `refund.${refund.kind === "discount" ? "discounted" : "applied"}`,
    summary: `${describeRefund(refund)}, removing ${formatCount(minutesRemoved, "minute")}`,
    clientId: payment.order?.clientId,
    subjectId: refund.id,
  });
}

/** Shares out the minutes that stay removed, so that a failed refund is left holding none. */
async function reassignRemoved(tx: Tx, refunds: Refund[], minutes: number): Promise<void> {
  const takers = refunds.filter((refund) => isStanding(refund) && refund.kind !== "discount");
  let left = minutes;
  for (const { id, minutesRemoved } of takers) {
    const share = id === takers.at(-1)?.id ? left : Math.min(left, minutesRemoved);
    await tx.refund.update({ where: { id }, data: { minutesRemoved: share } });
    left -= share;
  }
}

/** Reverses `applyRefund`. The refund's row must already be failed. */
export async function undoRefund(tx: Tx, actor: Principal, refund: Refund): Promise<void> {
  const payment = await readBooks(tx, refund);
  const bought = await refundedOf(tx, payment);
  const amount = formatMoney(refund.amountCents);
  const isDispute = refund.kind === "lost_dispute";
  const reason = isDispute ? `Chargeback of ${amount} reversed` : `Refund of ${amount} failed`;
  await tx.refund.update({
    where: { id: refund.id },
    data: { appliedAt: null, minutesRemoved: 0 },
  });
  if (bought) {
    const { lot, removedMinutes, refundedMinutes } = bought;
    const minutes = Math.max(0, removedMinutes - refundedMinutes);
    if (minutes > 0) await restoreMinutes(tx, { actor, lot, minutes, reason });
    await reassignRemoved(tx, payment.refunds, removedMinutes - minutes);
    await changeWorth(tx, lot, refund.amountCents);
  }
  await clearFlag(tx, shortfallFlag(refund));

  if (payment.order && !isDispute) await mailRefundFailed(tx, payment.order, refund);
  await recordAudit(tx, {
    actor,
    action: "refund.undone",
    summary: reason,
    clientId: payment.order?.clientId,
    subjectId: refund.id,
  });
}

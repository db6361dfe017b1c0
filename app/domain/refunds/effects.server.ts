import { now } from "~/platform/clock";
import type { BillingDocument, Credit, Order, Refund, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatCount, formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";
import {
  type Books,
  creditsInForce,
  figuresOf,
  type PaymentWithRefunds,
  refundsApplied,
} from "../orders/books";
import { readBooks } from "../orders/books.server";
import { recordCredit, reverseCredit } from "../orders/credits.server";
import { clearShortfalls } from "../orders/refund-claims.server";
import { describeRefund, isStanding, refundedCents } from "../orders/refund-rules";
import { partLeft } from "../orders/shares";
import { strayPaymentFlag } from "../payments/stray-payments.server";
import { giveBackMinutes, takeBackMinutes } from "../receivables/lots.server";
import { copyCreditNote } from "../receivables/mails.server";
import type { Removal } from "../receivables/minutes.server";
import { settle } from "../receivables/settle.server";
import { bookingTime } from "../settings/books.server";
import { creditingOf } from "./crediting";
import { mailRefund, mailRefundFailed } from "./mails.server";

type RefundedPayment = PaymentWithRefunds & { order: Order | null };

interface Effects {
  creditNote: BillingDocument | null;
  removal: Removal | null;
}

const NO_EFFECTS: Effects = { creditNote: null, removal: null };

function readPayment(tx: Tx, refund: Refund): Promise<RefundedPayment> {
  return tx.payment.findUniqueOrThrow({
    where: { id: refund.paymentId },
    include: { refunds: { orderBy: { id: "asc" } }, order: true },
  });
}

async function creditRefund(
  tx: Tx,
  actor: Principal,
  before: Books,
  refund: Refund,
): Promise<Effects> {
  const { id, kind } = refund;
  const { shares, taxCents } = creditingOf(before, refund, now());
  await tx.refund.update({ where: { id }, data: { appliedAt: bookingTime(), taxCents } });
  const creditNote = shares && (await recordCredit(tx, before, { actor, id, kind, shares }));
  const order = await settle(tx, actor, before.id);
  const removal = shares && kind !== "discount" ? await takeBackMinutes(tx, actor, order) : null;
  return { creditNote, removal };
}

/** What follows from money going back. The refund's row must already be standing. */
export async function applyRefund(tx: Tx, actor: Principal, refund: Refund): Promise<void> {
  const payment = await readPayment(tx, refund);
  const { order, settlesOrder } = payment;
  const { creditNote, removal } =
    order && settlesOrder
      ? await creditRefund(tx, actor, await readBooks(tx, order.id), refund)
      : NO_EFFECTS;
  const minutesRemoved = removal?.removed ?? 0;
  await tx.refund.update({
    where: { id: refund.id },
    data: { appliedAt: bookingTime(), minutesRemoved, creditNoteId: creditNote?.id },
  });
  if (refundedCents(payment) >= payment.amountCents) await clearFlag(tx, strayPaymentFlag(payment));

  if (order && refund.kind !== "lost_dispute") {
    await mailRefund(tx, { order, payment, refund, removal, creditNote });
    if (creditNote) await copyCreditNote(tx, order, creditNote);
  }
  await recordAudit(tx, {
    actor,
    action: `refund.${refund.kind === "discount" ? "discounted" : "applied"}`,
    summary: `${describeRefund(refund)}, removing ${formatCount(minutesRemoved, "minute")}`,
    clientId: order?.clientId,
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

function creditsFor(order: Books, refund: Refund): Credit[] {
  return creditsInForce(order).filter(({ id, refundId }) => (refundId ?? id) === refund.id);
}

/**
 * A chargeback that came on top of a refund had nothing left to credit. When that refund fails, it
 * takes the money in its place. The newest are the ones that went short.
 */
async function creditInstead(
  tx: Tx,
  actor: Principal,
  before: Books,
  paymentId: string,
): Promise<void> {
  const { payments } = await readBooks(tx, before.id);
  const refunds = payments.filter(({ id }) => id === paymentId).flatMap(refundsApplied);
  for (const refund of refunds.toReversed()) {
    const order = await readBooks(tx, before.id);
    const lostCents = figuresOf(order).outstandingCents - Math.max(0, before.outstandingCents);
    const credited = sum(creditsFor(order, refund).map(({ totalCents }) => totalCents));
    const cents = Math.min(lostCents, refund.amountCents - credited);
    if (cents <= 0) continue;
    const shares = partLeft(order, cents);
    await recordCredit(tx, order, { actor, refundId: refund.id, kind: refund.kind, shares });
  }
}

/** Takes back a refund's credits, and returns the documents that say so. */
async function uncredit(
  tx: Tx,
  actor: Principal,
  orderId: string,
  refund: Refund,
): Promise<BillingDocument[]> {
  const before = await readBooks(tx, orderId);
  const reversals = [];
  for (const credit of creditsFor(before, refund)) {
    const reversal = await reverseCredit(tx, actor, await readBooks(tx, orderId), credit);
    if (reversal) reversals.push(reversal);
    await clearShortfalls(tx, before, credit);
  }
  await creditInstead(tx, actor, before, refund.paymentId);
  return reversals;
}

/** Reverses `applyRefund`. The refund's row must already be failed. */
export async function undoRefund(tx: Tx, actor: Principal, refund: Refund): Promise<void> {
  const payment = await readPayment(tx, refund);
  const amount = formatMoney(refund.amountCents, payment.currency);
  const isDispute = refund.kind === "lost_dispute";
  const reason = isDispute ? `Chargeback of ${amount} reversed` : `Refund of ${amount} failed`;
  await tx.refund.update({
    where: { id: refund.id },
    data: { reversedAt: bookingTime(), minutesRemoved: 0 },
  });

  if (payment.order && payment.settlesOrder) {
    const reversals = await uncredit(tx, actor, payment.order.id, refund);
    const order = await settle(tx, actor, payment.order.id);
    const restored = await giveBackMinutes(tx, actor, order, reason);
    const removed = sum(payment.refunds.map(({ minutesRemoved }) => minutesRemoved));
    await reassignRemoved(tx, payment.refunds, Math.max(0, removed - restored));
    if (!isDispute) for (const reversal of reversals) await copyCreditNote(tx, order, reversal);
  }
  if (payment.order && !isDispute) await mailRefundFailed(tx, payment.order, refund);
  await recordAudit(tx, {
    actor,
    action: "refund.undone",
    summary: reason,
    clientId: payment.order?.clientId,
    subjectId: refund.id,
  });
}

import { now } from "~/platform/clock";
import type { OrderStatus, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { inviteNewcomers } from "../accounts/newcomers.server";
import { clearFlag, raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { documentNumber } from "../documents/document";
import { issueDocument } from "../documents/issue.server";
import {
  type Books,
  creditsInForce,
  figuresOf,
  keptCents,
  paymentsApplied,
  taxOutstanding,
} from "../orders/books";
import { readBooks } from "../orders/books.server";
import { receiptContent } from "../orders/contents.server";
import { mailReceipt } from "../orders/mails.server";
import { adminOrderPath } from "../orders/paths";
import { clearShortfalls } from "../orders/refund-claims.server";
import { followFirstPayment } from "../periods/first-payment.server";
import { bookingTime } from "../settings/books.server";
import { giveBackMinutes, openLots } from "./lots.server";

/** One that credits alone have closed is cancelled. One that was paid stays so when it is refunded. */
function statusOf(order: Books, outstandingCents: number): OrderStatus {
  if (outstandingCents > 0) return "open";
  const isFree = order.priceCents === 0 && creditsInForce(order).length === 0;
  const wasPaid = order.status === "paid" && paymentsApplied(order).length > 0;
  return isFree || wasPaid || keptCents(order) > 0 ? "paid" : "cancelled";
}

function overpaidFlag(orderId: string): string {
  return `overpaid:${orderId}`;
}

async function flagMoneyDueBack(tx: Tx, { id, outstandingCents }: Books): Promise<void> {
  await clearFlag(tx, overpaidFlag(id));
  if (outstandingCents >= 0) return;
  await raiseFlag(tx, {
    key: overpaidFlag(id),
    topic: "payment",
    message: `An invoice is overpaid by ${formatMoney(-outstandingCents)}. Refund that, or undo the payment if it was recorded by mistake.`,
    path: adminOrderPath(id),
  });
}

/** A credit that closes an order can leave its part payments with too much or too little of the tax. */
async function settleTax(tx: Tx, order: Books): Promise<void> {
  const last = paymentsApplied(order).at(-1);
  const taxCents = taxOutstanding(order);
  if (!last || taxCents === 0) return;
  await tx.taxCorrection.create({
    data: { paymentId: last.id, taxCents, createdAt: bookingTime() },
  });
}

async function giveReceipt(tx: Tx, actor: Principal, order: Books): Promise<void> {
  const payment = paymentsApplied(order).at(-1);
  const standing = { orderId: order.id, kind: "receipt", voidedAt: null } as const;
  if (!payment || (await tx.billingDocument.count({ where: standing }))) return;
  const receipt = await issueDocument(tx, order, await receiptContent(tx, order));
  // Nobody is thanked for a debt that was written off.
  if (creditsInForce(order).at(-1)?.kind !== "write_off") {
    await mailReceipt(tx, order, receipt);
    // Somebody who came by a quote may have done all this by link, and cannot open the receipt yet.
    if (order.quoteId) await inviteNewcomers(tx, order.clientId);
  }
  await recordAudit(tx, {
    actor,
    action: "order.paid",
    summary: `Received ${formatMoney(figuresOf(order).paidCents)}, receipt ${documentNumber(receipt)}`,
    clientId: order.clientId,
    subjectId: order.id,
    before: { status: "open" },
    after: { status: "paid", method: payment.method, paymentId: payment.id },
  });
}

/**
 * Brings an issued order's balance and status in line with its payments and credits, and gives
 * the client what is then theirs: its hours and its receipt. Taking minutes back is the caller's.
 */
export async function settle(tx: Tx, actor: Principal, orderId: string): Promise<Books> {
  const before = await readBooks(tx, orderId);
  const { outstandingCents } = figuresOf(before);
  const status = statusOf(before, outstandingCents);
  const last = paymentsApplied(before).at(-1);
  const becamePaid = status === "paid" && before.status !== "paid";
  const data = {
    status,
    outstandingCents,
    method: becamePaid && last ? last.method : before.method,
    paidAt: status === "paid" ? (before.paidAt ?? last?.receivedAt ?? now()) : null,
    cancelledAt: status === "cancelled" ? (before.cancelledAt ?? now()) : null,
  };
  await tx.order.update({ where: { id: orderId }, data });
  const order = { ...before, ...data };

  if (Math.min(0, outstandingCents) !== Math.min(0, before.outstandingCents))
    await flagMoneyDueBack(tx, order);
  if (outstandingCents === 0) await settleTax(tx, order);
  await followFirstPayment(tx, actor, order);
  const undone = becamePaid ? order.payments.filter(({ undoneAt }) => undoneAt) : [];
  for (const payment of undone) await clearShortfalls(tx, order, payment);
  if (undone.length > 0) await giveBackMinutes(tx, actor, order, "Payment received");
  await openLots(tx, actor, order);
  if (status === "paid") await giveReceipt(tx, actor, order);
  return order;
}

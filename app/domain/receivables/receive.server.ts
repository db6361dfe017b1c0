import { now } from "~/platform/clock";
import type { Payment, Prisma, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { prorate } from "../basics/numbers";
import { type Books, taxOutstanding } from "../orders/books";
import { readBooks } from "../orders/books.server";
import { sendInvoice } from "../orders/create.server";
import { assertPeriodOpen, bookingTime, businessDate, isClosed } from "../settings/books.server";
import { mailPartPayment } from "./mails.server";
import { settle } from "./settle.server";

export type PaymentDetails = Pick<
  Prisma.PaymentUncheckedCreateInput,
  "method" | "amountCents" | "checkoutSessionId" | "paymentIntentId" | "livemode" | "reference"
> & { receivedAt?: Date };

/** A payment's share of the tax is its share of what is outstanding. */
function taxIn(order: Books, amountCents: number): number {
  const due = order.outstandingCents;
  return prorate(taxOutstanding(order), Math.min(amountCents, due), due);
}

async function acknowledge(
  tx: Tx,
  actor: Principal,
  orderId: string,
  { id, amountCents }: Payment,
): Promise<void> {
  const order = await settle(tx, actor, orderId);
  if (order.status !== "open") return;
  await mailPartPayment(tx, order, amountCents);
  await recordAudit(tx, {
    actor,
    action: "payment.received",
    summary: `Received ${formatMoney(amountCents)}, leaving ${formatMoney(order.outstandingCents)} outstanding`,
    clientId: order.clientId,
    subjectId: orderId,
    after: { paymentId: id },
  });
}

/** Records money for an open order, however it came, and all that follows from it. */
export async function receivePayment(
  tx: Tx,
  actor: Principal,
  orderId: string,
  details: PaymentDetails,
): Promise<void> {
  const order = await readBooks(tx, orderId);
  const payment = await tx.payment.create({
    data: {
      ...details,
      orderId,
      currency: order.currency,
      isTest: order.isTest,
      taxCents: taxIn(order, details.amountCents),
      settlesOrder: true,
      receivedAt: bookingTime(details.receivedAt),
    },
  });
  await acknowledge(tx, actor, orderId, payment);
}

/** Refuses to change a payment that counts in a closed period. */
export async function assertPaymentMayChange(tx: Tx, payment: Payment): Promise<void> {
  if (payment.isTest) return;
  await assertPeriodOpen(tx, businessDate(payment.receivedAt));
}

/** The same for money that is already in the books, and has settled nothing. */
export async function applyPayment(
  tx: Tx,
  actor: Principal,
  orderId: string,
  payment: Payment,
): Promise<void> {
  const taxCents = taxIn(await readBooks(tx, orderId), payment.amountCents);
  if (taxCents !== payment.taxCents) await assertPaymentMayChange(tx, payment);
  const matchedAt = isClosed(businessDate(payment.receivedAt)) ? bookingTime() : null;
  const data = { orderId, settlesOrder: true, reference: null, taxCents, matchedAt };
  await tx.payment.update({ where: { id: payment.id }, data });
  await acknowledge(tx, actor, orderId, payment);
}

/** Takes a payment off its order, which is then owed again. The row stays, as the trail. */
export async function unapplyPayment(
  tx: Tx,
  actor: Principal,
  orderId: string,
  paymentId: string,
): Promise<Books> {
  await tx.payment.update({
    where: { id: paymentId },
    data: { settlesOrder: false, undoneAt: bookingTime() },
  });
  await tx.billingDocument.updateMany({
    where: { orderId, kind: "receipt", voidedAt: null },
    data: { voidedAt: now() },
  });
  const order = await settle(tx, actor, orderId);
  if (order.status === "paid" || order.origin !== "shop") return order;
  // A purchase's method says whether it has an invoice, and paying it may have changed that.
  const hasInvoice = (await tx.billingDocument.count({ where: { orderId, kind: "invoice" } })) > 0;
  const isOwed = order.status === "open";
  await tx.order.update({
    where: { id: orderId },
    data: { method: hasInvoice || isOwed ? "invoice" : "stripe" },
  });
  if (isOwed && !hasInvoice) {
    // Without one it would be an unfinished checkout, which is closed.
    await sendInvoice(tx, orderId);
    // It was not bought on terms, so its hours wait for the money.
    await tx.order.update({ where: { id: orderId }, data: { isOnTerms: false } });
  }
  return readBooks(tx, orderId);
}

/** Money that came outside Stripe, such as a bank transfer against an invoice. */
import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { NOON, wallTime } from "../basics/days";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import type { Books } from "../orders/books";
import { readBooks } from "../orders/books.server";
import { isInvoiced } from "../orders/labels";
import { grantsHours } from "../orders/refund-rules";
import { type Agreement, assertCancelsOnly, takeBackMinutes } from "../receivables/lots.server";
import { mailPaymentUndone } from "../receivables/mails.server";
import { receivePayment, unapplyPayment } from "../receivables/receive.server";
import { assertPeriodOpen, businessDate, startOfBusinessDay } from "../settings/books.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { assertOpen } from "./attempts.server";
import { assertStillOwes, changeOrder, type OrderChange } from "./close-order.server";
import { obstacleToUndoing } from "./payment-view";

export interface ManualPayment extends OrderChange {
  reference?: string | null;
  /** All that is outstanding by default. */
  amountCents?: number | null;
  /** Today by default. */
  date?: string | null;
  /** What the form showed as outstanding. */
  seenCents?: number | null;
}

async function checkPayment(reader: Tx, order: Books, payment: ManualPayment): Promise<void> {
  assertOpen(order);
  assertStillOwes(order, payment.seenCents);
  const amountCents = payment.amountCents ?? order.outstandingCents;
  if (amountCents < 1) throw new DomainError("Amount must be more than zero", { field: "amount" });
  if (amountCents < order.outstandingCents && !isInvoiced(order)) {
    const message = `This order has no invoice, so it can only be paid in full: ${formatMoney(order.outstandingCents)}.`;
    throw new DomainError(message, { field: "amount" });
  }
  const date = payment.date ?? businessDate();
  if (date > businessDate())
    throw new DomainError("A payment cannot be dated in the future.", { field: "date" });
  await assertPeriodOpen(reader, date, "date");
}

function instantOf(date: string | null | undefined): Date {
  if (!date || date === businessDate()) return now();
  const noon = wallTime(date, NOON, settings().site.timeZone);
  // Around a change of the business zone, noon can belong to another day of the books.
  return businessDate(noon) === date ? noon : startOfBusinessDay(date);
}

/**
 * Records all or part of what is outstanding. More than that is recorded too, and flagged.
 * Returns what is then outstanding.
 */
export async function markOrderPaid(payment: ManualPayment): Promise<number> {
  const { actor, reference } = payment;
  authorize(actor, "payments.manage");
  return changeOrder(payment, {
    check: (reader, order) => checkPayment(reader, order, payment),
    change: async (tx, order) => {
      const amountCents = payment.amountCents ?? order.outstandingCents;
      await receivePayment(tx, actor, order.id, {
        method: "invoice",
        reference,
        amountCents,
        receivedAt: instantOf(payment.date),
      });
      return order.outstandingCents - amountCents;
    },
  });
}

export interface Undoing extends OrderChange {
  paymentId: string;
  reason?: string | null;
  mayCancel?: Agreement;
}

/** For a payment that was recorded by mistake. Its receipt is voided, and its hours wait for the real one. */
export async function undoPayment({
  actor,
  orderId,
  paymentId,
  reason,
  mayCancel,
}: Undoing): Promise<void> {
  authorize(actor, "payments.manage");
  await transactOnce(actor, async (tx): Promise<undefined> => {
    const { payments } = await readBooks(tx, orderId);
    const payment = found(
      payments.find(({ id }) => id === paymentId),
      "payment",
    );
    const obstacle = obstacleToUndoing(payment);
    if (obstacle) throw new DomainError(obstacle);
    await assertPeriodOpen(tx, businessDate(payment.receivedAt));

    const order = await unapplyPayment(tx, actor, orderId, paymentId);
    if (mayCancel) await assertCancelsOnly(tx, order, "Undoing it", mayCancel);
    const removal = grantsHours(order) ? null : await takeBackMinutes(tx, actor, order);
    const { amountCents, reference } = payment;
    await mailPaymentUndone(tx, order, amountCents, removal);
    await recordAudit(tx, {
      actor,
      action: "payment.undone",
      summary: `Undid a payment of ${formatMoney(amountCents)}`,
      clientId: order.clientId,
      subjectId: orderId,
      before: { paymentId, amountCents, reference },
      after: { reason },
    });
  });
}

import { now } from "~/platform/clock";
import { db, type Prisma, type Tx } from "~/platform/db/client.server";
import { isStripeConfigured, usesTestKey } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { readBooks } from "../orders/books.server";
import { blocksRefunds, refundableCents } from "../orders/refund-rules";
import { assertStillOwes } from "../payments/close-order.server";
import { whileSomeoneWaits } from "../payments/stripe-calls.server";
import { type Agreement, assertCancelsOnly } from "../receivables/lots.server";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { booksAfter } from "./crediting";
import { applyRefund } from "./effects.server";
import { sendRefund } from "./send.server";
import { failedRefundFlag } from "./stripe-refunds.server";

export interface RefundRequest {
  actor: Principal;
  paymentId: string;
  /** All that is left by default. */
  amountCents?: number | null;
  reason?: string | null;
  /** What the form showed as outstanding on the order. */
  seenCents?: number | null;
  /** What it showed as left to refund. A refund's own credit note keeps the outstanding as it was. */
  seenRefundableCents?: number | null;
  /** If given, the refund is refused rather than cancel any other session. */
  mayCancel?: Agreement;
}

export interface RefundResult {
  /** False when Stripe gave no answer. The refund is saved, and a job sends it again. */
  isConfirmed: boolean;
}

const PAYMENT_BOOKS = {
  order: true,
  refunds: true,
  disputes: true,
} satisfies Prisma.PaymentInclude;

type PaymentBooks = Prisma.PaymentGetPayload<{ include: typeof PAYMENT_BOOKS }>;

function assertRefundable(payment: PaymentBooks): void {
  if (payment.undoneAt) throw new DomainError("This payment has been undone.");
  if (payment.method === "stripe" && !isStripeConfigured()) {
    throw new DomainError("This was paid through Stripe, whose keys are no longer set.");
  }
  if (payment.livemode === usesTestKey()) {
    const keys = payment.livemode ? "live" : "test";
    throw new DomainError(`This was paid with Stripe's ${keys} keys, which are no longer set.`);
  }
  if (payment.disputes.some(blocksRefunds)) {
    throw new DomainError("This payment is disputed. Wait for the bank's decision.");
  }
  if (payment.refunds.some((refund) => refund.status === "requested")) {
    throw new DomainError("An earlier refund of this payment is still waiting for Stripe.");
  }
  if (refundableCents(payment) === 0) throw new DomainError("Nothing is left to refund.");
}

/** Writes a refund's row. One made outside Stripe takes effect at once. Returns its id. */
export async function openRefund(
  tx: Tx,
  {
    actor,
    paymentId,
    kind,
    reason,
    lineId,
    ...request
  }: RefundRequest & { kind: "refund" | "discount"; lineId?: string },
): Promise<string> {
  const where = { id: paymentId };
  const payment = found(await tx.payment.findUnique({ where, include: PAYMENT_BOOKS }), "payment");
  if (payment.order && payment.settlesOrder) assertStillOwes(payment.order, request.seenCents);
  assertRefundable(payment);
  await assertPeriodOpen(tx, businessDate());
  const refundable = refundableCents(payment);
  if ((request.seenRefundableCents ?? refundable) !== refundable) {
    throw new DomainError(
      `This payment's refunds changed meanwhile, so this one was not made. ${formatMoney(refundable)} is now left to refund.`,
    );
  }
  const amountCents = request.amountCents ?? refundable;
  if (amountCents < 1 || amountCents > refundable) {
    const message = `Amount must be from ${formatMoney(1)} to ${formatMoney(refundable)}`;
    throw new DomainError(message, { field: "amount" });
  }

  const status = payment.method === "stripe" ? "requested" : "succeeded";
  const refund = await tx.refund.create({
    data: { paymentId, kind, status, amountCents, reason, lineId, createdAt: now() },
  });
  if (request.mayCancel && payment.orderId && payment.settlesOrder) {
    const after = booksAfter(await readBooks(tx, payment.orderId), refund);
    await assertCancelsOnly(
      tx,
      after,
      `A refund of ${formatMoney(amountCents)}`,
      request.mayCancel,
    );
  }
  await recordAudit(tx, {
    actor,
    action: "refund.requested",
    summary: `Asked for a ${kind} of ${formatMoney(amountCents)}`,
    clientId: payment.order?.clientId,
    subjectId: refund.id,
    after: { amountCents, reason },
  });
  if (status === "succeeded") await applyRefund(tx, actor, refund);
  return refund.id;
}

/** Sends a committed refund to Stripe if it needs that, and reports how it stands. */
export async function confirmRefund(refundId: string): Promise<RefundResult> {
  try {
    await whileSomeoneWaits(() => sendRefund(refundId));
  } catch (error) {
    const isStripeSilent = error instanceof DomainError && error.code === "unavailable";
    if (!isStripeSilent) throw error;
  }
  const { status } = await db.refund.findUniqueOrThrow({ where: { id: refundId } });
  if (status === "failed") {
    const flag = await db.flag.findUnique({ where: { key: failedRefundFlag(refundId) } });
    throw new DomainError(`Stripe refused the refund. ${flag?.message ?? ""}`.trim());
  }
  return { isConfirmed: status !== "requested" };
}

/** Returns some or all of a payment, and takes back the minutes that the money bought. */
export async function refundPayment(
  request: RefundRequest,
): Promise<RefundResult & { isThroughStripe: boolean }> {
  authorize(request.actor, "payments.manage");
  const refundId = await transactOnce(request.actor, (tx) =>
    openRefund(tx, { ...request, kind: "refund" }),
  );
  const { method } = await db.payment.findUniqueOrThrow({ where: { id: request.paymentId } });
  return { ...(await confirmRefund(refundId)), isThroughStripe: method === "stripe" };
}

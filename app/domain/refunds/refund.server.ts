import { now } from "~/platform/clock";
import { db, type Payment, type Refund, type Tx } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Actor } from "../actor";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../errors";
import { formatMoney } from "../format";
import { transactOnce } from "../once.server";
import { whileSomeoneWaits } from "../orders/stripe-calls.server";
import { applyRefund } from "./effects.server";
import { refundableCents } from "./rules";
import { sendRefund } from "./send.server";

export interface RefundRequest {
  actor: Actor;
  paymentId: string;
  /** All that is left by default. */
  amountCents?: number | null;
  reason?: string | null;
}

export interface RefundResult {
  /** False when Stripe gave no answer. The refund is saved, and a job sends it again. */
  isConfirmed: boolean;
}

function assertRefundable(payment: Payment & { refunds: Refund[]; disputes: unknown[] }): void {
  if (payment.method === "stripe" && !isStripeConfigured()) {
    throw new DomainError("This was paid through Stripe, whose keys are no longer set.");
  }
  if (payment.disputes.length > 0) {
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
  { actor, paymentId, kind, reason, ...request }: RefundRequest & { kind: "refund" | "discount" },
): Promise<string> {
  const include = { order: true, refunds: true, disputes: { where: { status: "open" } } } as const;
  const where = { id: paymentId };
  const payment = found(await tx.payment.findUnique({ where, include }), "payment");
  assertRefundable(payment);
  const refundable = refundableCents(payment);
  const amountCents = request.amountCents ?? refundable;
  if (amountCents < 1 || amountCents > refundable) {
    const message = `Amount must be from $0.01 to ${formatMoney(refundable)}`;
    throw new DomainError(message, { field: "amount" });
  }

  const status = payment.method === "stripe" ? "requested" : "succeeded";
  const refund = await tx.refund.create({
    data: { paymentId, kind, status, amountCents, reason, createdAt: now() },
  });
  await recordAudit(tx, {
    actor,
    action: "refund.requested",
    summary: `Asked for a ${kind} of ${formatMoney(amountCents)}`,
    userId: payment.order?.userId,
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
    throw new DomainError("Stripe refused the refund. The payment's page in Stripe shows why.");
  }
  return { isConfirmed: status !== "requested" };
}

/** Returns some or all of a payment, and takes back the minutes that the money bought. */
export async function refundPayment(request: RefundRequest): Promise<RefundResult> {
  const refundId = await transactOnce(request.actor, (tx) =>
    openRefund(tx, { ...request, kind: "refund" }),
  );
  return confirmRefund(refundId);
}

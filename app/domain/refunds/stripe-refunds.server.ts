import type Stripe from "stripe";
import { now } from "~/platform/clock";
import {
  type Payment,
  type Refund,
  type RefundStatus,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { stripeClient, stripeId } from "~/platform/stripe.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { STRIPE } from "../access/principal";
import { clearFlag, raiseFlag } from "../audit/flags.server";
import { formatMoney } from "../basics/format";
import { fromStripeAmount } from "../basics/stripe-amounts";
import { recordEvent } from "../events/record.server";
import { adminOrderPath } from "../orders/paths";
import { isStanding, MADE_IN_STRIPE } from "../orders/refund-rules";
import { applyRefund, undoRefund } from "./effects.server";
import { stuckRefundFlag } from "./stuck.server";

/** Readings of Stripe can commit out of order, so a refund only ever moves forward. */
const PROGRESS: Record<RefundStatus, number> = {
  requested: 0,
  pending: 1,
  succeeded: 2,
  failed: 3,
};

export function refundStatusOf({ status }: Stripe.Refund): RefundStatus {
  if (status === "failed" || status === "canceled") return "failed";
  return status === "succeeded" ? "succeeded" : "pending";
}

/** The row of a refund that was asked for here, or a new one for a refund that began in Stripe. */
async function rowFor(tx: Tx, payment: Payment, reported: Stripe.Refund): Promise<Refund> {
  const stripeRefundId = reported.id;
  const known = await tx.refund.findUnique({ where: { stripeRefundId } });
  if (known) return known;

  const { refundId = "", kind } = reported.metadata ?? {};
  const amountCents = fromStripeAmount(reported.amount, reported.currency);
  const link = { stripeRefundId, status: "requested", amountCents } as const;
  const asked = await tx.refund.findUnique({ where: { id: refundId, paymentId: payment.id } });
  if (asked && !asked.stripeRefundId) {
    return tx.refund.update({ where: { id: asked.id }, data: link });
  }
  return tx.refund.create({
    data: {
      ...link,
      paymentId: payment.id,
      // After a restore, only Stripe's copy says that it was a discount.
      kind: kind === "discount" ? "discount" : "refund",
      reason: refundId ? null : MADE_IN_STRIPE,
      createdAt: now(),
    },
  });
}

export function failedRefundFlag(refundId: string): string {
  return `refund-failed:${refundId}`;
}

export async function flagFailedRefund(
  tx: Tx,
  payment: Payment,
  refund: Refund,
  cause: string | undefined,
): Promise<void> {
  const reason = cause ? ` Stripe said: ${cause}` : "";
  await raiseFlag(tx, {
    key: failedRefundFlag(refund.id),
    topic: "payment",
    message: `A ${refund.kind} of ${formatMoney(refund.amountCents, payment.currency)} failed. The client has not had the money.${reason}`,
    path: adminOrderPath(payment.orderId),
  });
}

/** Brings the books in line with one of Stripe's refunds. Safe to repeat, in any order. */
export function recordStripeRefund(reported: Stripe.Refund): Promise<void> {
  return transact(async (tx) => {
    const paymentIntentId = stripeId(reported.payment_intent) ?? "";
    const payment = await tx.payment.findUnique({
      where: { paymentIntentId },
      include: { order: { select: { clientId: true } } },
    });
    if (!payment) return;
    const before = await rowFor(tx, payment, reported);
    const status = refundStatusOf(reported);
    if (PROGRESS[status] <= PROGRESS[before.status]) return;

    const refund = await tx.refund.update({ where: { id: before.id }, data: { status } });
    await clearFlag(tx, stuckRefundFlag(refund));
    if (isStanding(refund) && !refund.appliedAt) await applyRefund(tx, STRIPE, refund);
    if (status === "failed" && refund.appliedAt) await undoRefund(tx, STRIPE, refund);
    if (status === "failed") {
      await flagFailedRefund(tx, payment, refund, reported.failure_reason?.replaceAll("_", " "));
    }
    const clientId = payment.order?.clientId;
    await recordEvent(tx, { type: "refund.updated", clientId, subjectId: refund.id });
  });
}

/** Records the refunds that match a filter. */
export async function syncRefunds(filter: Stripe.RefundListParams): Promise<void> {
  const stripe = await stripeClient();
  const newestFirst = await stripe.v1.refunds
    .list({ ...filter, limit: 100 })
    .autoPagingToArray({ limit: 10_000 });
  // Oldest first, so that a failed refund is undone before the one that replaced it counts.
  await forEachDespiteFailures(newestFirst.reverse(), recordStripeRefund);
}

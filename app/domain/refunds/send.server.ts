import { db, transact } from "~/platform/db/client.server";
import { withLock } from "~/platform/locks.server";
import { log } from "~/platform/log.server";
import { isStripeRefusal, stripeClient } from "~/platform/stripe.server";
import { STRIPE } from "../access/principal";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { toStripeAmount } from "../basics/stripe-amounts";
import { causeOf } from "../payments/stripe-refusal.server";
import { flagFailedRefund, recordStripeRefund, syncRefunds } from "./stripe-refunds.server";
import { stuckRefundFlag } from "./stuck.server";

function recordRefusal(refundId: string, error: Error): Promise<void> {
  log.error({ err: error, refundId }, "Stripe refused a refund");
  return transact(async (tx) => {
    const where = { id: refundId, status: "requested" } as const;
    const include = { payment: { include: { order: true } } };
    const refund = await tx.refund.findUnique({ where, include });
    if (!refund) return;
    await tx.refund.update({ where, data: { status: "failed" } });
    await clearFlag(tx, stuckRefundFlag(refund));
    await flagFailedRefund(tx, refund.payment, refund, causeOf(error));
    await recordAudit(tx, {
      actor: STRIPE,
      action: "refund.refused",
      summary: `Stripe refused to return ${formatMoney(refund.amountCents)}`,
      clientId: refund.payment.order?.clientId,
      subjectId: refundId,
    });
  });
}

/** Asks Stripe for a refund that it has yet to confirm. However often it runs, one is made. */
export function sendRefund(refundId: string): Promise<void> {
  const where = { id: refundId, status: "requested" } as const;
  return withLock(`refund:${refundId}`, async () => {
    const refund = await db.refund.findUnique({ where, include: { payment: true } });
    const paymentIntentId = refund?.payment.paymentIntentId;
    if (!refund || !paymentIntentId) return;

    const stripe = await stripeClient();
    try {
      // Stripe may forget an idempotency key after a day, so look for an earlier try first.
      await syncRefunds({ payment_intent: paymentIntentId });
      if (!(await db.refund.findUnique({ where }))) return;
      const metadata = { refundId, kind: refund.kind };
      const amount = toStripeAmount(refund.amountCents, refund.payment.currency);
      const made = await stripe.v1.refunds.create(
        { payment_intent: paymentIntentId, amount, metadata },
        { idempotencyKey: refundId },
      );
      await recordStripeRefund(made);
    } catch (error) {
      if (!isStripeRefusal(error)) throw error;
      await recordRefusal(refundId, error);
    }
  });
}

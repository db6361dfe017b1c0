import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { createdSince, isUnknownToStripe } from "../orders/stripe-calls.server";
import { syncDisputes } from "./disputes.server";
import { sendRefund } from "./send.server";
import { syncRefunds } from "./stripe-refunds.server";

/** A refund can fail up to 30 days after it was made. */
const LOOK_BACK_MS = 35 * DAY_MS;

/** Sends again the refunds that an outage or a crash left without Stripe's answer. */
export async function resendRefunds(): Promise<void> {
  if (!isStripeConfigured()) return;
  const refunds = await db.refund.findMany({ where: { status: "requested" } });
  await forEachDespiteFailures(refunds, ({ id }) => sendRefund(id));
}

async function undecidedPayments(): Promise<string[]> {
  const select = { payment: { select: { paymentIntentId: true } } };
  const undecided = await Promise.all([
    db.refund.findMany({ where: { status: "pending" }, select }),
    db.dispute.findMany({ where: { status: "open" }, select }),
  ]);
  return undecided.flat().flatMap(({ payment }) => payment.paymentIntentId ?? []);
}

async function syncPayment(paymentIntentId: string): Promise<void> {
  try {
    await syncRefunds({ payment_intent: paymentIntentId });
    await syncDisputes({ payment_intent: paymentIntentId });
  } catch (error) {
    if (!isUnknownToStripe(error)) throw error;
  }
}

/** Records the refunds and disputes that began since an instant, or are still undecided. */
export async function syncStripeSince(since: Date): Promise<void> {
  await syncRefunds(createdSince(since));
  await syncDisputes(createdSince(since));
  await forEachDespiteFailures(await undecidedPayments(), syncPayment);
}

/** Asks Stripe about refunds and disputes, so that a lost webhook only delays their effect. */
export async function sweepRefunds(): Promise<void> {
  if (isStripeConfigured()) await syncStripeSince(fromNow(-LOOK_BACK_MS));
}

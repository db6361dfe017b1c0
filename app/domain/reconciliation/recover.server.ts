import { DAY_MS } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { isStripeConfigured, stripeClient } from "~/platform/stripe.server";
import { finishCardSetup } from "../cards/setup.server";
import { listCharges, recordCharge } from "../payments/card-charges.server";
import { fulfilCheckout } from "../payments/fulfil.server";
import { isOwnCheckout, isOwnSetup } from "../payments/own-checkouts.server";
import { createdSince } from "../payments/stripe-calls.server";
import { syncStripeSince } from "../refunds/sweep.server";

export interface Recovery {
  /** Payments that Stripe took and this database lacked. */
  payments: number;
  /** Those among them that settled no order, and are flagged for the admin. */
  unmatched: number;
}

/** Counts the payment that `record` adds, unless the books have it already. */
async function recover(
  recovery: Recovery,
  where: Prisma.PaymentWhereUniqueInput,
  record: () => Promise<unknown>,
): Promise<void> {
  if (await db.payment.findUnique({ where })) return;
  await record();
  const payment = await db.payment.findUnique({ where });
  if (payment) recovery.payments += 1;
  if (payment && !payment.settlesOrder) recovery.unmatched += 1;
}

/** After a restore, records the payments, cards, refunds and disputes since the backup. Safe to repeat. */
export async function recoverFromStripe(since: Date): Promise<Recovery> {
  const recovery = { payments: 0, unmatched: 0 };
  if (!isStripeConfigured()) return recovery;
  const stripe = await stripeClient();

  // A checkout can be paid up to a day after it was opened.
  const opened = createdSince(new Date(since.getTime() - DAY_MS));
  const checkouts = stripe.v1.checkout.sessions.list({ ...opened, status: "complete", limit: 100 });
  for await (const checkout of checkouts) {
    if (await isOwnSetup(checkout)) await finishCardSetup(checkout.id);
    if (!(await isOwnCheckout(checkout))) continue;
    await recover(recovery, { checkoutSessionId: checkout.id }, () => fulfilCheckout(checkout.id));
  }
  for (const intent of await listCharges(opened)) {
    await recover(recovery, { paymentIntentId: intent.id }, () => recordCharge(intent));
  }
  await syncStripeSince(since);
  return recovery;
}

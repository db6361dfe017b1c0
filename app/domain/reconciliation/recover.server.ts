import { DAY_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { isStripeConfigured, stripeClient } from "~/platform/stripe.server";
import { fulfilCheckout } from "../payments/fulfil.server";
import { isOwnCheckout } from "../payments/own-checkouts.server";
import { createdSince } from "../payments/stripe-calls.server";
import { syncStripeSince } from "../refunds/sweep.server";

export interface Recovery {
  /** Payments that Stripe took and this database lacked. */
  payments: number;
  /** Those among them that settled no order, and are flagged for the admin. */
  unmatched: number;
}

/** After a restore, records the payments, refunds and disputes since the backup. Safe to repeat. */
export async function recoverFromStripe(since: Date): Promise<Recovery> {
  const recovery = { payments: 0, unmatched: 0 };
  if (!isStripeConfigured()) return recovery;

  const stripe = await stripeClient();
  // A checkout can be paid up to a day after it was opened.
  const opened = createdSince(new Date(since.getTime() - DAY_MS));
  const checkouts = stripe.v1.checkout.sessions.list({ ...opened, status: "complete", limit: 100 });
  for await (const checkout of checkouts) {
    const where = { checkoutSessionId: checkout.id };
    if (!(await isOwnCheckout(checkout)) || (await db.payment.findUnique({ where }))) continue;

    await fulfilCheckout(checkout.id);
    const payment = await db.payment.findUnique({ where });
    if (payment) recovery.payments += 1;
    if (payment && !payment.settlesOrder) recovery.unmatched += 1;
  }
  await syncStripeSince(since);
  return recovery;
}

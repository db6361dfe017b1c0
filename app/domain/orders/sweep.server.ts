import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { expireCheckout, LIVE_ATTEMPT } from "./attempts.server";
import { fulfilCheckout } from "./fulfil.server";
import { isUnknownToStripe } from "./stripe-calls.server";

const BATCH_SIZE = 50;

/** Asks Stripe about undecided checkouts, so that a lost webhook only delays the minutes. */
export async function sweepCheckouts(): Promise<void> {
  if (!isStripeConfigured()) return;
  const attempts = await db.paymentAttempt.findMany({
    where: { status: { in: LIVE_ATTEMPT } },
    include: { order: { select: { status: true } } },
    orderBy: { checkedAt: { sort: "asc", nulls: "first" } },
    take: BATCH_SIZE,
  });

  for (const { id, checkoutSessionId, status, order } of attempts) {
    if (!checkoutSessionId) continue;
    const isUnwanted = status === "open" && order.status !== "open";
    // To the back of the queue first, so that one which always fails cannot hold up the rest.
    await db.paymentAttempt.update({ where: { id }, data: { checkedAt: now() } });
    try {
      await (isUnwanted ? expireCheckout(checkoutSessionId) : fulfilCheckout(checkoutSessionId));
    } catch (error) {
      if (!isUnknownToStripe(error)) throw error;
      log.warn({ attemptId: id }, "Stripe does not know this checkout");
      await db.paymentAttempt.update({ where: { id }, data: { status: "expired" } });
    }
  }
}

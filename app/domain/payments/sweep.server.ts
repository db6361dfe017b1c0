import { now } from "~/platform/clock";
import { db, type Order, type PaymentAttempt } from "~/platform/db/client.server";
import { isStripeConfigured, stripeClient } from "~/platform/stripe.server";
import { expireCheckout, LIVE_ATTEMPT } from "./attempts.server";
import { fulfilCheckout } from "./fulfil.server";
import { isTimeToFollowUp } from "./stripe-calls.server";

const MAX_ATTEMPTS = 1000;
const MAX_READS = 50;

/** One read serves them all. A page that is missing from it is then read by itself. */
export async function checkoutsStillOpen(): Promise<Set<string | null>> {
  const stripe = await stripeClient();
  const { data } = await stripe.v1.checkout.sessions.list({ status: "open", limit: 100 });
  return new Set(data.map(({ id }) => id));
}

/** Its order has closed, or now owes less than the page asks for. */
function isOvertaken({
  amountCents,
  order,
}: PaymentAttempt & { order: Pick<Order, "status" | "outstandingCents"> }): boolean {
  return order.status !== "open" || (amountCents ?? 0) > order.outstandingCents;
}

/** Asks Stripe about undecided checkouts, so that a lost webhook only delays the minutes. */
export async function sweepCheckouts(): Promise<void> {
  if (!isStripeConfigured()) return;
  const attempts = await db.paymentAttempt.findMany({
    where: { status: { in: LIVE_ATTEMPT } },
    include: { order: { select: { status: true, outstandingCents: true } } },
    orderBy: { checkedAt: { sort: "asc", nulls: "first" } },
    take: MAX_ATTEMPTS,
  });
  const hasOpenPages = attempts.some(({ status }) => status === "open");
  const stillOpen = hasOpenPages ? await checkoutsStillOpen() : new Set();
  const due = attempts.filter((attempt) =>
    attempt.status === "open"
      ? isOvertaken(attempt) || !stillOpen.has(attempt.checkoutSessionId)
      : isTimeToFollowUp(attempt),
  );

  for (const attempt of due.slice(0, MAX_READS)) {
    const { id, checkoutSessionId, status } = attempt;
    if (!checkoutSessionId) continue;
    const isUnwanted = status === "open" && isOvertaken(attempt);
    // To the back of the queue first, so that one which always fails cannot hold up the rest.
    await db.paymentAttempt.update({ where: { id }, data: { checkedAt: now() } });
    await (isUnwanted ? expireCheckout(checkoutSessionId) : fulfilCheckout(checkoutSessionId));
  }
}

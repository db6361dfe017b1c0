import { type AttemptStatus, db } from "~/platform/db/client.server";
import { withLock } from "~/platform/locks.server";
import { isStripeConfigured, isStripeError, stripeClient } from "~/platform/stripe.server";
import { DomainError } from "../basics/errors";
import type { Books } from "../orders/books";
import { UNDECIDED_CHARGE } from "../orders/card-plan.server";
import { closedStanding } from "../orders/labels";
import { isStillUndecided } from "./card-charges.server";
import { fulfilCheckout } from "./fulfil.server";
import { whileSomeoneWaits } from "./stripe-calls.server";

/** Attempts through which money can still arrive. */
export const LIVE_ATTEMPT: AttemptStatus[] = ["open", "processing"];

/** Paying, charging, cancelling and marking paid take turns, so an order never has two payable attempts. */
export function holdOrder<Result>(orderId: string, work: () => Promise<Result>): Promise<Result> {
  return withLock(`order:${orderId}`, work);
}

/** The same for a person, who does not wait for long. */
export function withOrderLock<Result>(
  orderId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return whileSomeoneWaits(() => holdOrder(orderId, work));
}

/** A client's purchases take turns with each other, and with closing the orders that they may reuse. */
export function withBuyerLock<Result>(
  clientId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return whileSomeoneWaits(() => withLock(`buyer:${clientId}`, work));
}

/** Ends a Checkout Session if it is still open, and records whatever became of it. */
export async function expireCheckout(checkoutSessionId: string): Promise<AttemptStatus> {
  const stripe = await stripeClient();
  try {
    await stripe.v1.checkout.sessions.expire(checkoutSessionId);
  } catch (error) {
    const wasNoLongerOpen = isStripeError(error) && error.type === "StripeInvalidRequestError";
    if (!wasNoLongerOpen) throw error;
  }
  return fulfilCheckout(checkoutSessionId);
}

/** Makes sure that no money can arrive for an order through Stripe, or says why it still may. */
export async function closeLiveAttempts(orderId: string): Promise<void> {
  const charge = await db.paymentAttempt.findFirst({ where: { orderId, ...UNDECIDED_CHARGE } });
  if (charge && isStripeConfigured() && (await isStillUndecided(charge))) {
    throw new DomainError(
      "A charge to the saved card is under way. Please try again in a few minutes.",
    );
  }
  const live = await db.paymentAttempt.findMany({
    where: { orderId, status: { in: LIVE_ATTEMPT } },
  });
  for (const { checkoutSessionId } of live) {
    // With the keys gone there is nobody to ask; money that does arrive shows in Stripe.
    if (!checkoutSessionId || !isStripeConfigured()) continue;
    const status = await expireCheckout(checkoutSessionId);
    if (status === "processing") {
      throw new DomainError("A bank payment for this order is under way. Wait for its outcome.");
    }
    if (status === "open") {
      throw new DomainError("Stripe has not closed the earlier checkout yet. Please try again.");
    }
  }
}

export function assertOpen(order: Books): void {
  if (order.status === "draft") throw new DomainError("This invoice is a draft. Issue it first.");
  if (order.status !== "open") {
    throw new DomainError(`This order is already ${closedStanding(order)}.`);
  }
}

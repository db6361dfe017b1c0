import { type AttemptStatus, db, type Order } from "~/platform/db/client.server";
import { DomainError } from "../errors";
import { LIVE_ATTEMPT } from "./attempts.server";
import { fulfilCheckout } from "./fulfil.server";
import { whileSomeoneWaits } from "./stripe-calls.server";

export interface CheckoutOutcome {
  order: Order;
  status: AttemptStatus;
}

/**
 * What became of a checkout that somebody has just come back from. The webhook may lag, so an
 * undecided one is checked with Stripe. `userId` is left out only for admins.
 */
export async function confirmCheckout(
  checkoutSessionId: string,
  userId?: string,
): Promise<CheckoutOutcome> {
  const read = (): Promise<CheckoutOutcome | null> =>
    db.paymentAttempt.findFirst({
      where: { checkoutSessionId, order: { userId } },
      select: { status: true, order: true },
    });

  let outcome = await read();
  if (outcome && LIVE_ATTEMPT.includes(outcome.status)) {
    await whileSomeoneWaits(() => fulfilCheckout(checkoutSessionId));
    outcome = await read();
  }
  if (!outcome) {
    throw new DomainError("We could not find this payment in your account.", { code: "not_found" });
  }
  return outcome;
}

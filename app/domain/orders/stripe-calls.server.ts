import { log } from "~/platform/log.server";
import { isStripeError } from "~/platform/stripe.server";
import { DomainError } from "../errors";

const DEADLINE_MS = 13_000;

function stripeUnavailable(): DomainError {
  return new DomainError("We could not reach the payment service. Please try again in a moment.", {
    code: "unavailable",
  });
}

/**
 * For Stripe calls that a person is waiting on: a failure or a slow answer becomes a message for
 * them. Stripe's own text stays in the log, since it can describe the account's set-up.
 */
export async function whileSomeoneWaits<Result>(work: () => Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(stripeUnavailable()), DEADLINE_MS);
  });
  try {
    return await Promise.race([work(), deadline]);
  } catch (error) {
    if (!isStripeError(error)) throw error;
    log.error({ err: error }, "Stripe call failed");
    throw stripeUnavailable();
  } finally {
    clearTimeout(timer);
  }
}

/** As after a change from test keys to live keys. Asking again would not help. */
export function isUnknownToStripe(error: unknown): boolean {
  return isStripeError(error) && error.code === "resource_missing";
}

/** A filter for Stripe's lists. */
export function createdSince(instant: Date): { created: { gte: number } } {
  return { created: { gte: Math.floor(instant.getTime() / 1000) } };
}

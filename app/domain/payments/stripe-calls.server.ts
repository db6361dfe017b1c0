import { HOUR_MS, MINUTE_MS, now } from "~/platform/clock";
import type { PaymentAttempt } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { isStripeError, isStripeRefusal } from "~/platform/stripe.server";
import { DomainError } from "../basics/errors";
import { flagRefusal } from "./stripe-refusal.server";

const DEADLINE_MS = 13_000;

function stripeUnavailable(): DomainError {
  return new DomainError("We could not reach the payment service. Please try again in a moment.", {
    code: "unavailable",
  });
}

/**
 * For Stripe calls that a person is waiting on: a failure or a slow answer becomes a message for
 * them. Stripe's own text goes only to the log and the admin.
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
    if (!isStripeRefusal(error)) throw stripeUnavailable();
    await flagRefusal(error);
    throw new DomainError(
      "The payment service refused our request. Our team has been told, so please try again later.",
      { code: "unavailable" },
    );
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

/** What has been undecided for an hour is asked about every ten minutes. */
const AGE_PER_WAIT = 6;

interface Asking {
  since: Date;
  lastAskedAt: Date | null;
  longestWaitMs: number;
}

/** Stripe allows only so many reads a month, so the older a question, the less often it is asked. */
export function isTimeToAsk({ since, lastAskedAt, longestWaitMs }: Asking): boolean {
  if (!lastAskedAt || lastAskedAt > now()) return true;
  const ageMinutes = (now().getTime() - since.getTime()) / MINUTE_MS;
  const waitMs = Math.min(Math.floor(ageMinutes / AGE_PER_WAIT) * MINUTE_MS, longestWaitMs);
  return now().getTime() - lastAskedAt.getTime() >= waitMs;
}

/** For a bank payment under way, or a charge that got no answer. */
export function isTimeToFollowUp({ createdAt, checkedAt }: PaymentAttempt): boolean {
  return isTimeToAsk({ since: createdAt, lastAskedAt: checkedAt, longestWaitMs: HOUR_MS });
}

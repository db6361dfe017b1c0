import { fromNow, MINUTE_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import {
  isStripeConfigured,
  isStripeError,
  isStripeRefusal,
  stripeClient,
  usesTestKey,
} from "~/platform/stripe.server";
import { formatInstant } from "../../basics/format";
import { CARD_CHARGE } from "../../orders/card-plan.server";
import { causeOf, standingRefusal } from "../../payments/stripe-refusal.server";
import { readFact } from "../../settings/facts.server";
import { siteUrl } from "../../settings/store.server";
import { failing, type Finding, ok, warning } from "./check";

/** The return page can record a payment a little before its webhook arrives. */
const WEBHOOK_GRACE_MS = 10 * MINUTE_MS;

function describeStripeFailure(error: unknown): Finding {
  const status = isStripeError(error) ? error.statusCode : undefined;
  if (status === 401) {
    return failing(
      "Stripe does not accept the key.",
      "Copy a current secret key from Stripe into STRIPE_SECRET_KEY, and restart the server.",
    );
  }
  if (status === 403) {
    return failing(
      "The key may not use Checkout.",
      "In Stripe, let the restricted key write Checkout Sessions and refunds, and read payments, disputes and the balance. For saved cards it must also write Customers, PaymentIntents and PaymentMethods, and read SetupIntents.",
    );
  }
  if (isStripeRefusal(error)) {
    return failing(`Stripe refused: ${causeOf(error)}`, "Mend the cause in Stripe, then retest.");
  }
  return failing(
    "Stripe could not be reached.",
    "Check Stripe's status page and the server's network, then retest.",
  );
}

export async function checkStripe(): Promise<Finding> {
  if (!isStripeConfigured()) {
    return warning(
      "Not set up, so the shop sells by invoice.",
      "To take cards, set STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET, and restart the server.",
    );
  }
  try {
    const stripe = await stripeClient();
    await stripe.v1.checkout.sessions.list({ limit: 1 }, { maxNetworkRetries: 0 });
  } catch (error) {
    return describeStripeFailure(error);
  }
  if (!usesTestKey()) return ok("Stripe accepts the live key.");
  return warning(
    "Stripe accepts the key, but it is a test key: no real money moves, and anyone can buy with a test card.",
    "Before you open, set your live key and its webhook secret, and restart the server.",
  );
}

/** A key can read and still be refused a checkout, which only a purchase shows. */
export async function checkCheckouts(): Promise<Finding> {
  const refusal = await standingRefusal();
  if (!refusal) return ok("No refusal from Stripe is outstanding.");
  return failing(refusal, "Mend the cause in Stripe. This clears when a checkout next opens.");
}

/** As with an endpoint that was set up before there were saved cards. */
async function wasChargeUnannounced(announcedAt: string | null | undefined): Promise<boolean> {
  const since = new Date(announcedAt ? Date.parse(announcedAt) + WEBHOOK_GRACE_MS : 0);
  const charge = await db.paymentAttempt.findFirst({
    where: {
      ...CARD_CHARGE,
      status: { in: ["paid", "failed"] },
      createdAt: { gt: since, lt: fromNow(-WEBHOOK_GRACE_MS) },
    },
    select: { id: true },
  });
  return charge !== null;
}

export async function checkWebhook(timeZone: string): Promise<Finding> {
  if (!isStripeConfigured()) return ok("Not needed while you sell by invoice.");
  const remedy = `In Stripe, send the checkout, payment intent, refund and dispute events to ${siteUrl("/webhooks/stripe")}, and put that endpoint's signing secret in STRIPE_WEBHOOK_SECRET.`;
  if (!env().STRIPE_WEBHOOK_SECRET) return failing("STRIPE_WEBHOOK_SECRET is not set.", remedy);
  const { stripeAt, stripeChargeAt } = (await readFact(db, "webhooks")) ?? {};
  if (!stripeAt) return warning("None has been received yet.", remedy);

  const detail = `Last received ${formatInstant(stripeAt, timeZone)}.`;
  if (await wasChargeUnannounced(stripeChargeAt)) {
    return warning(
      `${detail} None came for a charge of a saved card.`,
      "In Stripe, add payment_intent.succeeded and payment_intent.payment_failed to the endpoint's events. This clears with the next charge.",
    );
  }
  const receivedAt = {
    gt: new Date(Date.parse(stripeAt) + WEBHOOK_GRACE_MS),
    lt: fromNow(-WEBHOOK_GRACE_MS),
  };
  const unannounced = await db.payment.findFirst({
    where: { method: "stripe", receivedAt },
    select: { id: true },
  });
  return unannounced ? warning(`${detail} A later payment came without one.`, remedy) : ok(detail);
}

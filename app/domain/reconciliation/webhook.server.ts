import type Stripe from "stripe";
import { db, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { log } from "~/platform/log.server";
import { isStripeConfigured, stripeClient, stripeId } from "~/platform/stripe.server";
import { DomainError } from "../basics/errors";
import { finishCardSetup } from "../cards/setup.server";
import { closeAbandonedOrders } from "../payments/abandoned.server";
import { fulfilCharge } from "../payments/card-charges.server";
import { fulfilCheckout } from "../payments/fulfil.server";
import { isOwnCharge, isOwnCheckout, isOwnSetup } from "../payments/own-checkouts.server";
import { isUnknownToStripe } from "../payments/stripe-calls.server";
import { syncDisputes } from "../refunds/disputes.server";
import { syncRefunds } from "../refunds/stripe-refunds.server";
import { noteWebhook } from "../settings/facts.server";

/** The events to subscribe the endpoint to. Any other is acknowledged and ignored. */
const STRIPE_EVENTS: Stripe.Event.Type[] = [
  "checkout.session.completed",
  "checkout.session.async_payment_succeeded",
  "checkout.session.async_payment_failed",
  "checkout.session.expired",
  "payment_intent.succeeded",
  "payment_intent.payment_failed",
  "charge.refunded",
  "refund.created",
  "refund.updated",
  "refund.failed",
  "charge.dispute.created",
  "charge.dispute.updated",
  "charge.dispute.closed",
  "charge.dispute.funds_withdrawn",
];

type Subject =
  | Stripe.Checkout.Session
  | Stripe.PaymentIntent
  | Stripe.Charge
  | Stripe.Refund
  | Stripe.Dispute;

async function verify(body: Buffer, signature: string): Promise<Stripe.Event> {
  const secret = env().STRIPE_WEBHOOK_SECRET;
  if (!secret || !isStripeConfigured()) {
    throw new DomainError("Stripe webhooks are not set up on this site.");
  }
  const stripe = await stripeClient();
  try {
    return stripe.webhooks.constructEvent(body, signature, secret);
  } catch {
    // The SDK's own message can describe the secret.
    throw new DomainError("The signature is not valid.");
  }
}

async function rereadCheckout(checkout: Stripe.Checkout.Session): Promise<void> {
  if (await isOwnSetup(checkout)) return finishCardSetup(checkout.id);
  if (!(await isOwnCheckout(checkout))) return;
  const status = await fulfilCheckout(checkout.id);
  if (status === "expired") await closeAbandonedOrders({ id: checkout.metadata?.orderId });
}

async function rereadCharge(intent: Stripe.PaymentIntent): Promise<void> {
  if (!(await isOwnCharge(intent))) return;
  await transact((tx) => noteWebhook(tx, "stripeChargeAt"));
  await fulfilCharge(intent.id);
}

/** A refund or dispute can be announced before the payment that it concerns. */
export async function isOwnPayment(paymentIntentId: string): Promise<boolean> {
  const where = { paymentIntentId };
  if (await db.payment.findUnique({ where })) return true;
  const stripe = await stripeClient();
  const checkouts = await stripe.v1.checkout.sessions.list({ payment_intent: paymentIntentId });
  for (const checkout of checkouts.data) await rereadCheckout(checkout);
  if (checkouts.data.length === 0) await fulfilCharge(paymentIntentId);
  return (await db.payment.count({ where })) > 0;
}

async function reread(subject: Subject): Promise<void> {
  if (subject.object === "checkout.session") return rereadCheckout(subject);
  if (subject.object === "payment_intent") return rereadCharge(subject);
  const paymentIntentId = stripeId(subject.payment_intent);
  if (!paymentIntentId || !(await isOwnPayment(paymentIntentId))) return;
  // Also for a dispute, which a refund may have ended.
  await syncRefunds({ payment_intent: paymentIntentId });
  if (subject.object === "dispute") await syncDisputes({ payment_intent: paymentIntentId });
}

/**
 * Events come late, twice and out of order, so one only says what to read again from Stripe.
 * If that fails, so does the delivery, and Stripe repeats it.
 */
export async function receiveStripeEvent(body: Buffer, signature: string): Promise<void> {
  const event = await verify(body, signature);
  await transact((tx) => noteWebhook(tx, "stripeAt"));
  if (!STRIPE_EVENTS.includes(event.type)) return;
  try {
    await reread(event.data.object as Subject);
  } catch (error) {
    if (!isUnknownToStripe(error)) throw error;
    log.warn({ eventId: event.id }, "Stripe does not know the subject of this event");
  }
}

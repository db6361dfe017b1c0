import type Stripe from "stripe";
import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { log } from "~/platform/log.server";
import { isStripeConfigured, stripeClient, stripeId } from "~/platform/stripe.server";
import { DomainError } from "../errors";
import { syncDisputes } from "../refunds/disputes.server";
import { syncRefunds } from "../refunds/stripe-refunds.server";
import { storeSettings } from "../settings/store.server";
import { fulfilCheckout } from "./fulfil.server";
import { isUnknownToStripe } from "./stripe-calls.server";

/** The events to subscribe the endpoint to. Any other is acknowledged and ignored. */
const STRIPE_EVENTS: Stripe.Event.Type[] = [
  "checkout.session.completed",
  "checkout.session.async_payment_succeeded",
  "checkout.session.async_payment_failed",
  "checkout.session.expired",
  "charge.refunded",
  "refund.created",
  "refund.updated",
  "refund.failed",
  "charge.dispute.created",
  "charge.dispute.updated",
  "charge.dispute.closed",
];

type Subject = Stripe.Checkout.Session | Stripe.Charge | Stripe.Refund | Stripe.Dispute;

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

/** A refund or dispute can be announced before the payment that it concerns. */
async function catchUpOnPayment(paymentIntentId: string): Promise<void> {
  if (await db.payment.findUnique({ where: { paymentIntentId } })) return;
  const stripe = await stripeClient();
  const checkouts = await stripe.v1.checkout.sessions.list({ payment_intent: paymentIntentId });
  for (const checkout of checkouts.data) await fulfilCheckout(checkout.id);
}

async function reread(subject: Subject): Promise<void> {
  if (subject.object === "checkout.session") {
    await fulfilCheckout(subject.id);
    return;
  }
  const paymentIntentId = stripeId(subject.payment_intent);
  if (!paymentIntentId) return;
  await catchUpOnPayment(paymentIntentId);
  const sync = subject.object === "dispute" ? syncDisputes : syncRefunds;
  await sync({ payment_intent: paymentIntentId });
}

/**
 * Events come late, twice and out of order, so one only says what to read again from Stripe.
 * If that fails, so does the delivery, and Stripe repeats it.
 */
export async function receiveStripeEvent(body: Buffer, signature: string): Promise<void> {
  const event = await verify(body, signature);
  await transact((tx) => storeSettings(tx, "webhooks", { stripeAt: now().toISOString() }));
  if (!STRIPE_EVENTS.includes(event.type)) return;
  try {
    await reread(event.data.object as Subject);
  } catch (error) {
    if (!isUnknownToStripe(error)) throw error;
    log.warn({ eventId: event.id }, "Stripe does not know the subject of this event");
  }
}

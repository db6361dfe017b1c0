import type Stripe from "stripe";
import { now } from "~/platform/clock";
import {
  type AttemptStatus,
  db,
  type Order,
  type PaymentAttempt,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { stripeClient, stripeId } from "~/platform/stripe.server";
import { siteCurrency } from "../basics/formats";
import { fromStripeAmount } from "../basics/stripe-amounts";
import { recordEvent } from "../events/record.server";
import { mailPaymentFailed } from "../orders/mails.server";
import { consentIn } from "./card-consent.server";
import { keepCard } from "./keep-card.server";
import { tracedOrder } from "./own-checkouts.server";
import type { Taking } from "./stray-payments.server";
import { isUnknownToStripe } from "./stripe-calls.server";
import { recordTaking } from "./takings.server";

type Checkout = Stripe.Checkout.Session;

/** Readings of Stripe can commit out of order, so an attempt only ever moves forward. */
const PROGRESS: Record<AttemptStatus, number> = {
  creating: 0,
  open: 1,
  processing: 2,
  failed: 3,
  expired: 3,
  paid: 4,
};

function statusOf(checkout: Checkout): AttemptStatus {
  if (checkout.status === "expired") return "expired";
  if (checkout.status !== "complete") return "open";
  if (["paid", "no_payment_required"].includes(checkout.payment_status)) return "paid";
  const intent = checkout.payment_intent as Stripe.PaymentIntent | null;
  const hasFailed = intent?.status === "requires_payment_method" || intent?.status === "canceled";
  return hasFailed ? "failed" : "processing";
}

function takingOf(checkout: Checkout): Taking {
  const currency = checkout.currency ?? siteCurrency();
  const details = {
    amountCents: fromStripeAmount(checkout.amount_total ?? 0, currency),
    checkoutSessionId: checkout.id,
    paymentIntentId: stripeId(checkout.payment_intent),
    livemode: checkout.livemode,
  };
  return {
    details,
    currency,
    metadata: checkout.metadata,
    email: checkout.customer_details?.email,
  };
}

async function recordMoney(
  tx: Tx,
  checkout: Checkout,
  order: Order | null,
  attempt: PaymentAttempt | null,
  card: Stripe.PaymentMethod | null,
): Promise<void> {
  if (await tx.payment.findUnique({ where: { checkoutSessionId: checkout.id } })) return;
  const hasSettled = await recordTaking(tx, takingOf(checkout), order, attempt);

  const consent = consentIn(checkout);
  if (hasSettled && consent && card) await keepCard(tx, consent, card);
}

async function applyCheckout(
  tx: Tx,
  checkout: Checkout,
  card: Stripe.PaymentMethod | null,
): Promise<AttemptStatus> {
  const attempt = await tx.paymentAttempt.findUnique({ where: { checkoutSessionId: checkout.id } });
  // After a crash or a restore, only Stripe's copy of the order's id may be left.
  const order = await tracedOrder(tx, attempt ? { orderId: attempt.orderId } : checkout.metadata);
  const reported = statusOf(checkout);
  if (reported === "paid") await recordMoney(tx, checkout, order, attempt, card);
  if (!attempt || !order) return reported;

  const hasMoved = PROGRESS[reported] > PROGRESS[attempt.status];
  const status = hasMoved ? reported : attempt.status;
  await tx.paymentAttempt.update({ where: { id: attempt.id }, data: { status, checkedAt: now() } });
  if (hasMoved)
    await recordEvent(tx, {
      type: "checkout.updated",
      clientId: order.clientId,
      subjectId: order.id,
    });
  if (hasMoved && status === "failed" && order.status === "open") {
    await mailPaymentFailed(tx, order);
  }
  return status;
}

/** Read by itself, so that a key which may not read cards still serves every other checkout. */
async function cardToKeep(checkout: Checkout): Promise<Stripe.PaymentMethod | null> {
  if (statusOf(checkout) !== "paid" || !consentIn(checkout)) return null;
  const id = stripeId(
    (checkout.payment_intent as Stripe.PaymentIntent | null)?.payment_method ?? null,
  );
  return id ? (await stripeClient()).v1.paymentMethods.retrieve(id) : null;
}

/** As after a change from test keys to live keys, when nothing can be paid through it any more. */
async function forgetCheckout(checkoutSessionId: string): Promise<AttemptStatus> {
  log.warn({ checkoutSessionId }, "Stripe does not know this checkout");
  await db.paymentAttempt.updateMany({
    where: { checkoutSessionId, status: { in: ["open", "processing"] } },
    data: { status: "expired" },
  });
  return "expired";
}

/**
 * Brings the books in line with what Stripe says of a Checkout Session now. The webhook, the
 * return page and the sweep all call this, in any order and any number of times.
 */
export async function fulfilCheckout(checkoutSessionId: string): Promise<AttemptStatus> {
  const stripe = await stripeClient();
  try {
    const checkout = await stripe.v1.checkout.sessions.retrieve(checkoutSessionId, {
      expand: ["payment_intent"],
    });
    const card = await cardToKeep(checkout);
    return await transact((tx) => applyCheckout(tx, checkout, card));
  } catch (error) {
    if (isUnknownToStripe(error)) return forgetCheckout(checkoutSessionId);
    throw error;
  }
}

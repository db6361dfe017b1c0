import type Stripe from "stripe";
import { now } from "~/platform/clock";
import { type AttemptStatus, db, type Order, transact, type Tx } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { stripeClient, stripeId } from "~/platform/stripe.server";
import { STRIPE } from "../access/principal";
import { formatMoney } from "../basics/format";
import { recordEvent } from "../events/record.server";
import { mailPaymentFailed } from "../orders/mails.server";
import { settleOrder } from "./settle-order.server";
import { recordStrayPayment } from "./stray-payments.server";
import { isUnknownToStripe } from "./stripe-calls.server";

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

/** Why this money cannot settle the order, or null when it can. */
function objectionTo(checkout: Checkout, order: Order): string | null {
  if (order.status === "paid") return "for an order that was already paid";
  if (order.status === "cancelled") return "for an order that was cancelled";
  if (checkout.currency !== order.currency)
    return `in ${checkout.currency?.toUpperCase()}, not in dollars`;
  if (checkout.amount_total !== order.priceCents) {
    return `for an order of ${formatMoney(order.priceCents)}`;
  }
  return null;
}

async function recordMoney(tx: Tx, checkout: Checkout, order: Order | null): Promise<void> {
  const checkoutSessionId = checkout.id;
  if (await tx.payment.findUnique({ where: { checkoutSessionId } })) return;

  if (!order) {
    const objection = "for an order that this site does not know";
    return recordStrayPayment(tx, { checkout, order, objection });
  }
  const objection = objectionTo(checkout, order);
  if (objection) return recordStrayPayment(tx, { checkout, order, objection });

  const paymentIntentId = stripeId(checkout.payment_intent);
  const { livemode } = checkout;
  const payment = { method: "stripe", checkoutSessionId, paymentIntentId, livemode } as const;
  await settleOrder(tx, { actor: STRIPE, order, payment });
}

async function applyCheckout(tx: Tx, checkout: Checkout): Promise<AttemptStatus> {
  const attempt = await tx.paymentAttempt.findUnique({ where: { checkoutSessionId: checkout.id } });
  // After a crash or a restore, only Stripe's copy of the order's id may be left.
  const orderId = attempt?.orderId ?? checkout.metadata?.orderId;
  const order = orderId ? await tx.order.findUnique({ where: { id: orderId } }) : null;
  const reported = statusOf(checkout);
  if (reported === "paid") await recordMoney(tx, checkout, order);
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
    return await transact((tx) => applyCheckout(tx, checkout));
  } catch (error) {
    if (isUnknownToStripe(error)) return forgetCheckout(checkoutSessionId);
    throw error;
  }
}

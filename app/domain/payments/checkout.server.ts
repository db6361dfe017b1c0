import type Stripe from "stripe";
import { fromNow, HOUR_MS, MINUTE_MS, now } from "~/platform/clock";
import { db, type Order, type PaymentAttempt } from "~/platform/db/client.server";
import { asciiAddress } from "~/platform/email-address";
import { isStripeConfigured, stripeClient } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { personFor } from "../accounts/clients.server";
import { DomainError, found } from "../basics/errors";
import { serviceName } from "../catalog/store.server";
import { readItem } from "../orders/item.server";
import { siteUrl } from "../settings/store.server";
import { assertOpen, closeLiveAttempts, withOrderLock } from "./attempts.server";
import { checkoutMetadata } from "./own-checkouts.server";
import { clearRefusal } from "./stripe-refusal.server";

export const CHECKOUT_LIFETIME_MS = HOUR_MS;
/** A second request this soon is a double click, not a retry, and gets the same page. */
const DOUBLE_CLICK_MS = MINUTE_MS / 2;

export interface CheckoutRequest {
  actor: Principal;
  orderId: string;
  /** Where a buyer who gives up goes back to. One who pays goes to `/payment-success`. */
  cancelPath: string;
}

async function checkoutParameters(
  order: Order,
  attempt: PaymentAttempt,
  { cancelPath }: CheckoutRequest,
): Promise<Stripe.Checkout.SessionCreateParams> {
  const item = await readItem(db, order);
  const { email } = await personFor(db, order);
  const metadata = await checkoutMetadata(order, item, email);
  const name = `${serviceName(item.service)}: ${item.productName}`;
  return {
    mode: "payment",
    line_items: [
      {
        quantity: 1,
        price_data: {
          currency: order.currency,
          unit_amount: order.priceCents,
          product_data: { name },
        },
      },
    ],
    adaptive_pricing: { enabled: false },
    // On by default for new accounts, where it demands a tax code and makes Stripe the seller.
    managed_payments: { enabled: false },
    client_reference_id: order.id,
    // Checkout asks for an address that has no ASCII form.
    customer_email: asciiAddress(email) ?? undefined,
    metadata,
    payment_intent_data: { metadata },
    expires_at: Math.floor(attempt.expiresAt.getTime() / 1000),
    // Stripe replaces the placeholder only if its braces are not percent-encoded.
    success_url: siteUrl("/payment-success?session_id={CHECKOUT_SESSION_ID}"),
    cancel_url: siteUrl(cancelPath),
  };
}

async function openAttempt(order: Order, request: CheckoutRequest): Promise<string> {
  const attempt = await db.paymentAttempt.create({
    data: {
      orderId: order.id,
      status: "creating",
      createdAt: now(),
      expiresAt: fromNow(CHECKOUT_LIFETIME_MS),
    },
  });
  try {
    const stripe = await stripeClient();
    const checkout = await stripe.v1.checkout.sessions.create(
      await checkoutParameters(order, attempt, request),
      { idempotencyKey: attempt.id },
    );
    if (!checkout.url) throw new DomainError("No checkout URL received", { code: "unavailable" });
    await clearRefusal();
    await db.paymentAttempt.update({
      where: { id: attempt.id },
      data: { status: "open", checkoutSessionId: checkout.id, checkoutUrl: checkout.url },
    });
    return checkout.url;
  } catch (error) {
    // Nobody was given the page's address, so nothing can be paid through it.
    await db.paymentAttempt.update({ where: { id: attempt.id }, data: { status: "failed" } });
    throw error;
  }
}

/** Returns the address of the one Stripe page at which an open order can be paid. */
export async function startCheckout(request: CheckoutRequest): Promise<string> {
  if (!isStripeConfigured()) throw new DomainError("Online payment is not available here.");
  const { actor, orderId } = request;
  const where = { id: orderId, ...scopeOf(actor, "orders.pay") };
  const readOpenOrder = async (): Promise<Order> => {
    const order = found(await db.order.findUnique({ where }), "order");
    assertOpen(order);
    return order;
  };

  return withOrderLock(orderId, async () => {
    await readOpenOrder();
    const justOpened = await db.paymentAttempt.findFirst({
      where: { orderId, status: "open", createdAt: { gt: fromNow(-DOUBLE_CLICK_MS) } },
    });
    if (justOpened?.checkoutUrl) return justOpened.checkoutUrl;

    await closeLiveAttempts(orderId);
    // Read again: closing the earlier attempt may have shown that it was paid.
    return openAttempt(await readOpenOrder(), request);
  });
}

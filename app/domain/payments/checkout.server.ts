import type Stripe from "stripe";
import { fromNow, HOUR_MS, MINUTE_MS, now } from "~/platform/clock";
import { db, type Order, type PaymentAttempt } from "~/platform/db/client.server";
import { asciiAddress } from "~/platform/email-address";
import { isStripeConfigured, stripeClient } from "~/platform/stripe.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { personFor } from "../accounts/clients.server";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { stripeMaximum, stripeMinimum, toStripeAmount } from "../basics/stripe-amounts";
import { serviceName } from "../catalog/store.server";
import { documentNumber, NUMBER_COLUMNS } from "../documents/document";
import { BOOKS, orderScope } from "../orders/books.server";
import { type Item, readItem } from "../orders/item.server";
import { siteUrl } from "../settings/store.server";
import { assertOpen, closeLiveAttempts, withOrderLock } from "./attempts.server";
import { consentParameters, planConsent } from "./card-consent.server";
import { checkoutMetadata } from "./own-checkouts.server";
import { clearRefusal } from "./stripe-refusal.server";

export const CHECKOUT_LIFETIME_MS = HOUR_MS;
/** A second request this soon is a double click, not a retry, and gets the same page. */
const DOUBLE_CLICK_MS = MINUTE_MS / 2;

export interface CheckoutRequest {
  actor: Principal;
  orderId: string;
  /** Where a buyer who gives up goes back to. */
  cancelPath: string;
  /**
   * Of the invoice's link by which the payer came. It brings them back without a sign-in, and
   * Stripe asks for their own address.
   */
  linkToken?: string;
}

/** What Stripe's page says that the money is for. */
export async function chargeName(
  order: Order,
  { kind, service, productName }: Item,
): Promise<string> {
  const where = { orderId: order.id, kind: "invoice" } as const;
  const invoice =
    kind === "invoice" && (await db.billingDocument.findFirst({ where, select: NUMBER_COLUMNS }));
  const bought = kind === "plan" ? productName : `${serviceName(service ?? "")}: ${productName}`;
  const name = invoice ? `Invoice ${documentNumber(invoice)}` : bought;
  if (order.outstandingCents < order.priceCents)
    return `${name} (the rest of ${formatMoney(order.priceCents)})`;
  return order.taxCents > 0 ? `${name} (includes ${formatMoney(order.taxCents)} tax)` : name;
}

/** A plan's first payment saves the card for its renewals, if the payer may consent to that. */
async function withCardSaved(
  parameters: Stripe.Checkout.SessionCreateParams,
  order: Order,
  actor: Principal,
): Promise<Stripe.Checkout.SessionCreateParams> {
  const isPlan = order.origin === "shop" && order.retainerId !== null && !order.isTest;
  if (!isPlan || actor.kind !== "person" || !can(actor, "cards.manage")) return parameters;
  const consent = await consentParameters(actor, planConsent());
  return {
    ...parameters,
    ...consent,
    customer_email: undefined,
    metadata: { ...parameters.metadata, ...consent.metadata },
    payment_intent_data: { ...parameters.payment_intent_data, setup_future_usage: "off_session" },
  };
}

async function checkoutParameters(
  order: Order,
  attempt: PaymentAttempt,
  { cancelPath, linkToken }: CheckoutRequest,
): Promise<Stripe.Checkout.SessionCreateParams> {
  const item = await readItem(db, order);
  const { email } = await personFor(db, order);
  const metadata = await checkoutMetadata(order, item, email);
  const name = await chargeName(order, item);
  return {
    mode: "payment",
    line_items: [
      {
        quantity: 1,
        price_data: {
          currency: order.currency,
          unit_amount: toStripeAmount(order.outstandingCents, order.currency),
          product_data: { name },
        },
      },
    ],
    adaptive_pricing: { enabled: false },
    // On by default for new accounts, where it demands a tax code and makes Stripe the seller.
    managed_payments: { enabled: false },
    client_reference_id: order.id,
    // Checkout asks for an address that has no ASCII form.
    customer_email: linkToken ? undefined : (asciiAddress(email) ?? undefined),
    metadata,
    payment_intent_data: { metadata },
    expires_at: Math.floor(attempt.expiresAt.getTime() / 1000),
    // Stripe replaces the placeholder only if its braces are not percent-encoded.
    success_url: siteUrl(
      `/payment-success?session_id={CHECKOUT_SESSION_ID}${linkToken ? `&token=${linkToken}` : ""}`,
    ),
    cancel_url: siteUrl(cancelPath),
  };
}

async function openAttempt(order: Order, request: CheckoutRequest): Promise<string> {
  const attempt = await db.paymentAttempt.create({
    data: {
      orderId: order.id,
      amountCents: order.outstandingCents,
      isByLink: request.linkToken !== undefined,
      status: "creating",
      createdAt: now(),
      expiresAt: fromNow(CHECKOUT_LIFETIME_MS),
    },
  });
  try {
    const stripe = await stripeClient();
    const parameters = await checkoutParameters(order, attempt, request);
    const checkout = await stripe.v1.checkout.sessions.create(
      await withCardSaved(parameters, order, request.actor),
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

/** Returns the address of the one Stripe page at which what is outstanding can be paid. */
export async function startCheckout(request: CheckoutRequest): Promise<string> {
  if (!isStripeConfigured()) throw new DomainError("Online payment is not available here.");
  const { actor, orderId } = request;
  const where = { id: orderId, ...orderScope(actor, "orders.pay") };
  const readOpenOrder = async (): Promise<Order> => {
    const order = found(await db.order.findUnique({ where, include: BOOKS }), "order");
    assertOpen(order);
    const least = stripeMinimum(order.currency);
    if (order.outstandingCents < least) {
      throw new DomainError(
        `We cannot take less than ${formatMoney(least)} online. Please pay it by transfer, or contact us.`,
      );
    }
    const most = stripeMaximum(order.currency);
    if (order.outstandingCents > most) {
      throw new DomainError(
        `We cannot take more than ${formatMoney(most)} online. Please pay it by transfer, or contact us.`,
      );
    }
    return order;
  };

  return withOrderLock(orderId, async () => {
    const { outstandingCents: amountCents } = await readOpenOrder();
    const justOpened = await db.paymentAttempt.findFirst({
      where: { orderId, amountCents, status: "open", createdAt: { gt: fromNow(-DOUBLE_CLICK_MS) } },
    });
    const isByLink = request.linkToken !== undefined;
    if (justOpened?.checkoutUrl && justOpened.isByLink === isByLink) return justOpened.checkoutUrl;

    await closeLiveAttempts(orderId);
    // Read again: closing the earlier attempt may have shown that it was paid.
    return openAttempt(await readOpenOrder(), request);
  });
}

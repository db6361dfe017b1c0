import { randomUUID } from "node:crypto";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { hashNewPassword, storePassword } from "~/domain/accounts/passwords.server";
import type { BillingDetails } from "~/domain/accounts/schemas";
import { createUser } from "~/domain/accounts/users.server";
import { changeRates } from "~/domain/catalog/change.server";
import type { Rates } from "~/domain/catalog/products";
import { startCheckout } from "~/domain/payments/checkout.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import type { Settings } from "~/domain/settings/defaults";
import { changeSettings, type Section } from "~/domain/settings/store.server";
import { placeOrder } from "~/domain/shop/place-order.server";
import {
  type ClientRole,
  db,
  type Order,
  type PaymentMethod,
  transact,
  type User,
} from "~/platform/db/client.server";
import type { StripeStandIn } from "../stand-ins/stripe/stand-in";

export const PASSWORD = "quarter past nine";

let passwordHash: Promise<string> | undefined;

/** A verified client whose password is `PASSWORD`. */
export async function makeClient(details: Partial<User & BillingDetails> = {}): Promise<User> {
  const { billingName, billingAddress, billingTaxId, ...own } = details;
  const hash = await (passwordHash ??= hashNewPassword(PASSWORD));
  return transact(async (tx) => {
    const email = `client-${randomUUID().slice(0, 8)}@example.com`;
    const user = await createUser(tx, SYSTEM, {
      email,
      firstName: "Test",
      lastName: "Client",
      ...own,
    });
    await tx.client.update({
      where: { id: user.clientId },
      data: { billingName, billingAddress, billingTaxId },
    });
    await storePassword(tx, user.id, hash);
    return user;
  });
}

export function makeAdmin(details: Partial<User> = {}): Promise<User> {
  const email = `admin-${randomUUID().slice(0, 8)}@example.com`;
  return makeClient({ email, lastName: "Admin", staffRole: "owner", ...details });
}

/** Another person of the same client. */
export function makeColleague(
  { clientId }: User,
  clientRole: ClientRole,
  details: Partial<User> = {},
): Promise<User> {
  return makeClient({ lastName: "Colleague", clientId, clientRole, ...details });
}

export function configure<Name extends Section>(
  section: Name,
  values: Partial<Settings[Name]>,
): Promise<void> {
  return transact((tx) => changeSettings(tx, { actor: SYSTEM, section, values }));
}

/** Cents an hour, by service. */
export function setRates(rates: Rates): Promise<void> {
  return transact((tx) => changeRates(tx, { actor: SYSTEM, rates }));
}

interface BuyOptions {
  service?: string;
  testMode?: boolean;
  method?: PaymentMethod;
  code?: string;
  /** Pays through the stand-in. Without it, the order is marked paid as an invoice is. */
  stripe?: StripeStandIn;
}

export async function order(
  client: User,
  product: string,
  options: BuyOptions = {},
): Promise<string> {
  const { service = "web-development", testMode = false, method, code } = options;
  const placed = await placeOrder({
    actor: asPerson(client),

    service,
    product,
    testMode,
    method,
    discountCode: code,
  });
  return placed.id;
}

/** An order with an invoice, on a site that takes cards too. */
export async function orderByInvoice(client: User, product: string): Promise<string> {
  await configure("billing", { offerInvoice: true });
  return order(client, product, { method: "invoice" });
}

/** Opens Stripe Checkout for an order, and returns the Checkout Session's id. */
export async function checkout(orderId: string): Promise<string> {
  const checkoutUrl = await startCheckout({ actor: SYSTEM, orderId, cancelPath: "/consult" });
  const attempt = await db.paymentAttempt.findFirstOrThrow({ where: { checkoutUrl } });
  return attempt.checkoutSessionId as string;
}

/** Orders a product such as `hours-2`, and pays for it. */
export async function buy(client: User, product: string, options: BuyOptions = {}): Promise<Order> {
  const orderId = await order(client, product, options);
  const placed = await db.order.findUniqueOrThrow({ where: { id: orderId } });
  // A discount code may have left nothing to pay.
  if (placed.status === "paid") return placed;
  if (options.stripe) {
    const checkoutSessionId = await checkout(orderId);
    await options.stripe.pay(checkoutSessionId);
    await fulfilCheckout(checkoutSessionId);
  } else {
    await markOrderPaid({ actor: SYSTEM, orderId });
  }
  return db.order.findUniqueOrThrow({ where: { id: orderId } });
}

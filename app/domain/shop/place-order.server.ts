import { db, type Order, type PaymentMethod, type Tx } from "~/platform/db/client.server";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { DomainError } from "../basics/errors";
import { MAX_CENTS } from "../basics/fields";
import { formatMoney } from "../basics/format";
import { readDeal, shopRates } from "../catalog/deal.server";
import { priceFor, type Pricing, STRIPE_MINIMUM_CENTS } from "../catalog/products";
import { findProduct } from "../catalog/store.server";
import { createOrder, type OrderTerms, paymentMethods } from "../orders/create.server";
import { UNFINISHED_CHECKOUT } from "../orders/open-orders.server";
import { transactOnce } from "../submissions/once.server";
import { sameTerms, similarOrders } from "./similar-orders.server";

export interface Purchase {
  actor: Person;
  service: string;
  product: string;
  /** Defaults to the shop's usual way to pay. */
  method?: PaymentMethod | null;
  testMode: boolean;
  /** The prices on the buyer's page. They are only compared, and a program need not send them. */
  shownPricing?: Pricing;
  /** The similar orders that the buyer was shown, if they were asked at all. */
  shownOrderIds?: string[];
}

/** Prices a product on the server, and refuses if the buyer was shown another price. */
export async function termsOf(reader: Tx, purchase: Purchase): Promise<OrderTerms> {
  const { actor, service, testMode, shownPricing } = purchase;
  const { clientId } = scopeOf(actor, "orders.pay");
  const product = findProduct(purchase.product);
  if (!product || product.archivedAt) {
    throw new DomainError("Choose one of the listed products.", { field: "product" });
  }
  const deal = await readDeal(reader, clientId);
  const rates = shopRates(deal);
  if (!Object.hasOwn(rates, service)) {
    throw new DomainError("Choose one of the listed services.", { field: "service" });
  }
  const method = purchase.method ?? paymentMethods(deal)[0];
  if (!paymentMethods(deal).includes(method)) {
    throw new DomainError("That way to pay is not offered.", { field: "method" });
  }

  const priceCents = priceFor(service, product, { rates, testMode });
  // Also keeps a rate that was saved as zero from giving time away.
  if (priceCents < STRIPE_MINIMUM_CENTS || priceCents > MAX_CENTS) {
    throw new DomainError(`We cannot take ${formatMoney(priceCents)} online. Please contact us.`);
  }
  const shownCents = shownPricing ? priceFor(service, product, shownPricing) : priceCents;
  if (shownCents !== priceCents) {
    throw new DomainError(
      `The price has changed from ${formatMoney(shownCents)} to ${formatMoney(priceCents)}, so nothing was ordered.`,
    );
  }

  return {
    clientId,
    personId: actor.id,
    service,
    product: product.id,
    kind: product.kind,
    productName: product.name,
    minutes: product.minutes,
    priceCents,
    method,
    isTest: testMode,
  };
}

async function findOrCreateOrder(tx: Tx, purchase: Purchase): Promise<Order> {
  const { actor, shownOrderIds } = purchase;
  const terms = await termsOf(tx, purchase);
  const similar = shownOrderIds ? await similarOrders(tx, terms) : [];
  if (similar.some(({ id }) => !shownOrderIds?.includes(id))) {
    throw new DomainError("You have ordered the same thing meanwhile, so nothing was added.");
  }
  const unfinished = await tx.order.findFirst({
    where: { AND: [sameTerms(terms), UNFINISHED_CHECKOUT] },
  });
  return unfinished ?? createOrder(tx, actor, terms);
}

/** Opens the order for a product, or finds the unfinished checkout of the very same thing. */
export async function placeOrder(purchase: Purchase): Promise<Order> {
  const { actor } = purchase;
  const id = await transactOnce(actor, async (tx) => (await findOrCreateOrder(tx, purchase)).id);
  const order = await db.order.findUniqueOrThrow({ where: { id } });
  if (order.status !== "cancelled" || !actor.submissionKey) return order;
  // A page that the browser kept sends the same form again, long after its order was closed.
  const submissionKey = `${actor.submissionKey}:again`;
  return placeOrder({ ...purchase, actor: { ...actor, submissionKey } });
}

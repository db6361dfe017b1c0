import { db, type Order, type PaymentMethod, type Tx } from "~/platform/db/client.server";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { DomainError } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { stripeMaximum, stripeMinimum } from "../basics/stripe-amounts";
import { readDeal, shopRates } from "../catalog/deal.server";
import { priceFor } from "../catalog/products";
import { productsFor } from "../catalog/selection";
import { findProduct } from "../catalog/store.server";
import { codeRanOut } from "../discounts/usable.server";
import { hasUseLeft } from "../discounts/uses.server";
import { readBooks } from "../orders/books.server";
import { createOrder, type OrderTerms, paymentMethods } from "../orders/create.server";
import { openLots } from "../receivables/lots.server";
import { settle } from "../receivables/settle.server";
import { earlierResult, transactOnce } from "../submissions/once.server";
import { withTax } from "../tax/compute";
import { clientTax } from "../tax/rates.server";
import { type CodeChoice, withCode } from "./discounted.server";
import { assertShown, type ShownPricing } from "./shown-prices";
import { sameCheckouts, similarOrders } from "./similar-orders.server";

export interface Purchase extends CodeChoice {
  actor: Person;
  service: string;
  product: string;
  /** Defaults to the shop's usual way to pay. */
  method?: PaymentMethod | null;
  testMode: boolean;
  /** The prices on the buyer's page. They are only compared, and a program need not send them. */
  shownPricing?: ShownPricing;
  /** The similar orders that the buyer was shown, if they were asked at all. */
  shownOrderIds?: string[];
}

/** Also keeps a rate that was saved as zero from giving time away. */
export function assertSellable(totalCents: number): void {
  if (totalCents < stripeMinimum() || totalCents > stripeMaximum()) {
    throw new DomainError(`We cannot take ${formatMoney(totalCents)} online. Please contact us.`);
  }
}

/** Prices a product on the server, and refuses if the buyer was shown another price. */
export async function termsOf(reader: Tx, purchase: Purchase): Promise<OrderTerms> {
  const { actor, service, testMode, shownPricing } = purchase;
  const { clientId } = scopeOf(actor, "orders.pay");
  const product = findProduct(purchase.product);
  if (!product || product.archivedAt || productsFor(service, [product]).length === 0) {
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
  const tax = await clientTax(reader, clientId);
  const price = withTax(priceCents, tax);
  const { totalCents } = price;
  assertSellable(totalCents);
  if (shownPricing) assertShown(shownPricing, { service, product, totalCents });

  const terms = {
    clientId,
    personId: actor.id,
    service,
    product: product.id,
    kind: product.kind,
    productName: product.name,
    minutes: product.minutes,
    validMonths: product.validMonths,
    price,
    method,
    isTest: testMode,
  };
  return withCode(reader, terms, tax, purchase);
}

/** With no payment to give a receipt for, its document is an invoice that is settled at once. */
async function createFreeOrder(tx: Tx, actor: Person, terms: OrderTerms): Promise<Order> {
  const { id } = await createOrder(tx, actor, { ...terms, method: "invoice" });
  return settle(tx, actor, id);
}

async function findOrCreateOrder(tx: Tx, purchase: Purchase): Promise<Order> {
  const { actor, shownOrderIds } = purchase;
  const terms = await termsOf(tx, purchase);
  const similar = shownOrderIds ? await similarOrders(tx, terms) : [];
  if (similar.some(({ id }) => !shownOrderIds?.includes(id))) {
    throw new DomainError("You have ordered the same thing meanwhile, so nothing was added.");
  }
  const [unfinished] = await sameCheckouts(tx, terms);
  if (unfinished) return unfinished;
  const { discount, clientId, isTest } = terms;
  if (discount && !isTest && !(await hasUseLeft(tx, discount.codeId, clientId))) throw codeRanOut();
  if (terms.price.totalCents === 0) return createFreeOrder(tx, actor, terms);
  const order = await createOrder(tx, actor, terms);
  if (terms.method === "invoice") await openLots(tx, actor, await readBooks(tx, order.id));
  return order;
}

/** A page that the browser kept sends the same form again, long after its order was closed. */
function sendingAgain(actor: Person): Person {
  return { ...actor, submissionKey: `${actor.submissionKey}:again` };
}

/** The order that this very form has placed, unless it has been cancelled since. */
export async function orderOfForm(actor: Person): Promise<Order | null> {
  const id = await earlierResult(actor);
  const order = typeof id === "string" ? await db.order.findUnique({ where: { id } }) : null;
  return order?.status === "cancelled" ? orderOfForm(sendingAgain(actor)) : order;
}

/** Opens the order for a product, or finds the unfinished checkout of the very same thing. */
export async function placeOrder(purchase: Purchase): Promise<Order> {
  const { actor } = purchase;
  const id = await transactOnce(actor, async (tx) => (await findOrCreateOrder(tx, purchase)).id);
  const order = await db.order.findUniqueOrThrow({ where: { id } });
  if (order.status !== "cancelled" || !actor.submissionKey) return order;
  return placeOrder({ ...purchase, actor: sendingAgain(actor) });
}

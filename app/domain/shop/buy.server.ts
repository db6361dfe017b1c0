import { db, type Order, type Prisma } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { DomainError } from "../basics/errors";
import { readDeal } from "../catalog/deal.server";
import { hasUseLeft } from "../discounts/uses.server";
import type { OrderTerms } from "../orders/create.server";
import { isInvoiced } from "../orders/labels";
import { UNFINISHED_CHECKOUT } from "../orders/open-orders.server";
import { leftCheckoutPath } from "../orders/paths";
import { withBuyerLock } from "../payments/attempts.server";
import { startCheckout } from "../payments/checkout.server";
import { cancelOrder } from "../payments/close-order.server";
import { fulfilCheckout } from "../payments/fulfil.server";
import { whileSomeoneWaits } from "../payments/stripe-calls.server";
import { orderOfForm, placeOrder, type Purchase, termsOf } from "./place-order.server";
import {
  sameCheckouts,
  sameThing,
  type SimilarOrder,
  similarOrders,
} from "./similar-orders.server";

export type BuyOutcome =
  | { state: "checkout"; checkoutUrl: string }
  | { state: "invoiced"; orderId: string; isOnTerms: boolean }
  | { state: "already-paid" | "free"; orderId: string }
  | { state: "ask-first" };

/** What a buyer is shown before confirming. */
export interface PurchaseReview extends OrderTerms {
  /** What is to be paid, tax included. */
  priceCents: number;
  /** An invoice opens the hours at once. */
  isOnTerms: boolean;
  similar: SimilarOrder[];
}

export async function reviewPurchase(purchase: Purchase): Promise<PurchaseReview> {
  const terms = await termsOf(db, purchase);
  const isOnTerms = (await readDeal(db, terms.clientId)).termsDays !== null;
  return {
    ...terms,
    isOnTerms,
    priceCents: terms.price.totalCents,
    similar: await similarOrders(db, terms),
  };
}

function explainUncheckedPage(error: unknown): never {
  if (!(error instanceof DomainError)) throw error;
  const reason = "You began a checkout for this, and we must first make sure that it was not paid.";
  throw new DomainError(`${reason} ${error.message}`, { code: error.code });
}

/** Webhooks lag, so asks Stripe about these orders' open pages. Returns an order found paid. */
export async function catchUpOnCheckouts(orders: Prisma.OrderWhereInput): Promise<string | null> {
  if (!isStripeConfigured()) return null;
  const attempts = await db.paymentAttempt.findMany({
    where: { status: "open", order: { ...orders, status: "open" } },
  });
  for (const { checkoutSessionId, orderId } of attempts) {
    if (!checkoutSessionId) continue;
    const status = await whileSomeoneWaits(() => fulfilCheckout(checkoutSessionId)).catch(
      explainUncheckedPage,
    );
    if (status === "paid") return orderId;
  }
  return null;
}

/** The form's key is for the order that follows. */
function closeCheckout({ actor }: Purchase, orderId: string): Promise<void> {
  return cancelOrder({ actor: { ...actor, submissionKey: undefined }, orderId });
}

/** Another price, tax or way to pay needs a new order, and the old one's page must not stay payable. */
async function closeSupersededOrders(purchase: Purchase, terms: OrderTerms): Promise<void> {
  const kept = (await sameCheckouts(db, terms)).map(({ id }) => id);
  const where = { AND: [sameThing(terms), UNFINISHED_CHECKOUT], id: { notIn: kept } };
  for (const { id } of await db.order.findMany({ where })) await closeCheckout(purchase, id);
}

/** Where the client's own unfinished checkouts hold the code's last use, they give it up. */
async function freeOwnUse(purchase: Purchase, terms: OrderTerms): Promise<void> {
  const { discount, clientId, isTest } = terms;
  if (!discount || isTest || (await sameCheckouts(db, terms)).length > 0) return;
  const hasOneLeft = (): Promise<boolean> => hasUseLeft(db, discount.codeId, clientId);
  if (await hasOneLeft()) return;

  const where = { clientId, isTest, discountCodeId: discount.codeId, ...UNFINISHED_CHECKOUT };
  await catchUpOnCheckouts(where);
  for (const { id } of await db.order.findMany({ where, orderBy: { id: "asc" } })) {
    if (!(await hasOneLeft())) await closeCheckout(purchase, id);
  }
}

/** Null for an order that is still to be paid at Stripe. */
function outcomeWithoutCheckout(order: Order): BuyOutcome | null {
  const { id: orderId, status, priceCents, isOnTerms } = order;
  if (status === "paid") return { state: priceCents === 0 ? "free" : "already-paid", orderId };
  return isInvoiced(order) ? { state: "invoiced", orderId, isOnTerms } : null;
}

/**
 * A purchase from the shop. A person, known by the prices that their page sends, is asked first if
 * it would issue an invoice or repeat an order. `shopPath` is where they return to from Cancel.
 */
export function buy(purchase: Purchase, shopPath: string): Promise<BuyOutcome> {
  const { actor, shownPricing, shownOrderIds, discountCode } = purchase;
  return withBuyerLock(actor.clientId, async () => {
    // A form sent twice must not be refused for the use that it took the first time.
    const earlier = discountCode ? await orderOfForm(actor) : null;
    const repeated = earlier && outcomeWithoutCheckout(earlier);
    if (repeated) return repeated;

    const terms = await termsOf(db, purchase);
    // A program's invoice does not depend on Stripe being up.
    if (!shownPricing && !discountCode && terms.method === "invoice") {
      const { id: orderId, isOnTerms } = await placeOrder(purchase);
      return { state: "invoiced", orderId, isOnTerms };
    }
    const paidOrderId = await catchUpOnCheckouts(sameThing(terms));
    if (shownPricing && paidOrderId) return { state: "already-paid", orderId: paidOrderId };
    if (shownPricing && !shownOrderIds) {
      const isRepeat = (await similarOrders(db, terms)).length > 0;
      if (isRepeat || terms.method === "invoice") return { state: "ask-first" };
    }

    await closeSupersededOrders(purchase, terms);
    await freeOwnUse(purchase, terms);
    const order = await placeOrder(purchase);
    const outcome = outcomeWithoutCheckout(order);
    if (outcome) return outcome;
    const orderId = order.id;
    const cancelPath = leftCheckoutPath(orderId, shopPath);
    return { state: "checkout", checkoutUrl: await startCheckout({ actor, orderId, cancelPath }) };
  });
}

import { db } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { DomainError } from "../basics/errors";
import type { OrderTerms } from "../orders/create.server";
import { UNFINISHED_CHECKOUT } from "../orders/open-orders.server";
import { leftCheckoutPath } from "../orders/paths";
import { withBuyerLock } from "../payments/attempts.server";
import { startCheckout } from "../payments/checkout.server";
import { cancelOrder } from "../payments/close-order.server";
import { fulfilCheckout } from "../payments/fulfil.server";
import { whileSomeoneWaits } from "../payments/stripe-calls.server";
import { placeOrder, type Purchase, termsOf } from "./place-order.server";
import { sameTerms, sameThing, type SimilarOrder, similarOrders } from "./similar-orders.server";

export type BuyOutcome =
  | { state: "checkout"; checkoutUrl: string }
  | { state: "invoiced" | "already-paid"; orderId: string }
  | { state: "ask-first" };

/** What a buyer is shown before confirming. */
export interface PurchaseReview extends OrderTerms {
  similar: SimilarOrder[];
}

export async function reviewPurchase(purchase: Purchase): Promise<PurchaseReview> {
  const terms = await termsOf(db, purchase);
  return { ...terms, similar: await similarOrders(db, terms) };
}

function explainUncheckedPage(error: unknown): never {
  if (!(error instanceof DomainError)) throw error;
  const reason = "You began a checkout for this, and we must first make sure that it was not paid.";
  throw new DomainError(`${reason} ${error.message}`, { code: error.code });
}

/** Webhooks lag, so asks Stripe about the same thing's open pages. Returns an order found paid. */
async function catchUpOnCheckouts(terms: OrderTerms): Promise<string | null> {
  if (!isStripeConfigured()) return null;
  const attempts = await db.paymentAttempt.findMany({
    where: { status: "open", order: { ...sameThing(terms), status: "open" } },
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

/** Another price or way to pay needs a new order, and the old one's page must not stay payable. */
async function closeSupersededOrders({ actor }: Purchase, terms: OrderTerms): Promise<void> {
  const where = { AND: [sameThing(terms), UNFINISHED_CHECKOUT], NOT: { AND: [sameTerms(terms)] } };
  for (const { id } of await db.order.findMany({ where })) {
    await cancelOrder({ actor, orderId: id });
  }
}

/**
 * A purchase from the shop. A person, known by the prices that their page sends, is asked first if
 * it would issue an invoice or repeat an order. `shopPath` is where they return to from Cancel.
 */
export function buy(purchase: Purchase, shopPath: string): Promise<BuyOutcome> {
  const { actor, shownPricing, shownOrderIds } = purchase;
  return withBuyerLock(actor.clientId, async () => {
    const terms = await termsOf(db, purchase);
    // A program's invoice does not depend on Stripe being up.
    if (!shownPricing && terms.method === "invoice") {
      return { state: "invoiced", orderId: (await placeOrder(purchase)).id };
    }
    const paidOrderId = await catchUpOnCheckouts(terms);
    if (shownPricing && paidOrderId) return { state: "already-paid", orderId: paidOrderId };
    if (shownPricing && !shownOrderIds) {
      const isRepeat = (await similarOrders(db, terms)).length > 0;
      if (isRepeat || terms.method === "invoice") return { state: "ask-first" };
    }

    await closeSupersededOrders(purchase, terms);
    const { id: orderId, status } = await placeOrder(purchase);
    if (status === "paid") return { state: "already-paid", orderId };
    if (terms.method === "invoice") return { state: "invoiced", orderId };
    const cancelPath = leftCheckoutPath(orderId, shopPath);
    return { state: "checkout", checkoutUrl: await startCheckout({ actor, orderId, cancelPath }) };
  });
}

import { isDeepStrictEqual } from "node:util";
import { db, type PaymentMethod, transact, type Tx } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { UNFINISHED_CHECKOUT } from "../orders/open-orders.server";
import { leftCheckoutPath } from "../orders/paths";
import { withBuyerLock } from "../payments/attempts.server";
import { startCheckout } from "../payments/checkout.server";
import { cancelOrder } from "../payments/close-order.server";
import { retainerTerms } from "../periods/terms";
import { catchUpOnCheckouts } from "./buy.server";
import { assertSellable } from "./place-order.server";
import { createPlanOrder, type PlanSale } from "./plan-order.server";
import { confirmPlanPath } from "./plan-paths";
import { heldPlans, ordersOfPlan, type PlanChoice, quotePlan } from "./review-plan.server";

export interface PlanPurchase extends PlanChoice {
  method: PaymentMethod;
  /** The `version` of the quote that the buyer read. */
  version: string;
  /** The retainers of this plan that the buyer was warned of. */
  shownRetainerIds: string[];
}

export type PlanOutcome =
  | { state: "checkout"; checkoutUrl: string }
  | { state: "invoiced" | "already-ordered"; orderId: string }
  | { state: "already-held" };

/** Refuses any terms but those that the buyer read. */
async function agreedSale(reader: Tx, purchase: PlanPurchase): Promise<PlanSale> {
  const { actor, method } = purchase;
  const { plan, price, isTest, methods, version } = await quotePlan(reader, purchase);
  if (version !== purchase.version) {
    throw new DomainError(
      "This plan's terms or price have changed, so nothing was ordered. Please read them again.",
    );
  }
  if (!methods.includes(method)) throw new DomainError("That way to pay is not offered.");
  assertSellable(price.totalCents);
  return { plan, price, isTest, method, clientId: actor.clientId, personId: actor.id };
}

/** Returns the unfinished checkout of this very sale, if there is one. No other stays payable. */
async function keepSameCheckout(purchase: PlanPurchase, sale: PlanSale): Promise<string | null> {
  const orders = await db.order.findMany({
    where: { ...ordersOfPlan(purchase), ...UNFINISHED_CHECKOUT },
    include: { retainer: true },
  });
  const { plan, price, personId, method } = sale;
  const same = orders.find(
    ({ retainer, ...order }) =>
      retainer &&
      isDeepStrictEqual(
        [
          retainer.name,
          retainerTerms(retainer),
          order.priceCents,
          order.taxes,
          order.personId,
          order.method,
        ],
        [plan.name, retainerTerms(plan), price.totalCents, price.taxes, personId, method],
      ),
  );
  const actor = { ...purchase.actor, submissionKey: undefined };
  for (const { id } of orders) if (id !== same?.id) await cancelOrder({ actor, orderId: id });
  return same?.id ?? null;
}

/**
 * Orders a plan's first month. A form sent twice, or from a second tab, meets a retainer that its
 * page did not show, or the same unfinished checkout, and so adds nothing.
 */
export function buyPlan(purchase: PlanPurchase): Promise<PlanOutcome> {
  const { actor, planId, method, shownRetainerIds } = purchase;
  return withBuyerLock(actor.clientId, async () => {
    const sale = await agreedSale(db, purchase);
    const paidOrderId = await catchUpOnCheckouts(ordersOfPlan(purchase));
    const unseen = (await heldPlans(db, purchase)).find(
      ({ retainerId }) => !shownRetainerIds.includes(retainerId),
    );
    if (unseen?.unpaidOrderId) return { state: "already-ordered", orderId: unseen.unpaidOrderId };
    if (unseen) return { state: "already-held" };
    if (paidOrderId) return { state: "already-ordered", orderId: paidOrderId };

    const orderId =
      (await keepSameCheckout(purchase, sale)) ??
      (await transact(async (tx) => createPlanOrder(tx, actor, await agreedSale(tx, purchase)))).id;
    if (method === "invoice") return { state: "invoiced", orderId };
    const cancelPath = leftCheckoutPath(orderId, confirmPlanPath(planId));
    return { state: "checkout", checkoutUrl: await startCheckout({ actor, orderId, cancelPath }) };
  });
}

import { redirect } from "@remix-run/node";
import type { Person } from "~/domain/access/principal";
import type { Viewer } from "~/domain/accounts/sign-ins.server";
import { DomainError } from "~/domain/basics/errors";
import { CodeRefusal } from "~/domain/discounts/usable.server";
import { type PurchaseReview, reviewPurchase } from "~/domain/shop/buy.server";
import { type Offer, offerFor } from "~/domain/shop/offer.server";
import type { Visit } from "../request/gate.server";
import { limitCodeGuesses, productChoice, shopPath } from "./purchase.server";

export interface OrderReview {
  order: PurchaseReview;
  offer: Offer;
  backTo: string;
  /** The discount code that the buyer gave. */
  code: string | null;
  /** Why it was not applied. The order then has its full price. */
  refusal: string | null;
}

function isAboutTheCode(error: unknown): error is DomainError {
  const isTooMany = error instanceof DomainError && error.code === "rate_limited";
  return isTooMany || error instanceof CodeRefusal;
}

/** The order that the address describes, for its buyer to confirm. */
export async function loadOrderReview(visit: Visit<Viewer, Person>): Promise<OrderReview> {
  const { url, actor, testMode } = visit;
  const choice = productChoice.safeParse(Object.fromEntries(url.searchParams)).data;
  if (!choice) throw redirect("/consult");
  const purchase = { ...choice, actor, testMode };
  const page = {
    offer: await offerFor(visit),
    backTo: shopPath(choice),
    code: choice.discountCode,
  };
  try {
    const order = await limitCodeGuesses(visit, purchase, () => reviewPurchase(purchase));
    return { ...page, order, refusal: null };
  } catch (error) {
    if (!isAboutTheCode(error)) throw error;
    const order = await reviewPurchase({ ...purchase, discountCode: null });
    return { ...page, order, refusal: error.message };
  }
}

import { db, type PaymentMethod } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { NO_DEAL, readDeal, shopRates } from "../catalog/deal.server";
import type { OfferedProduct, Pricing } from "../catalog/products";
import type { NamedService } from "../catalog/services";
import { soldProducts, soldServices } from "../catalog/store.server";
import { paymentMethods } from "../orders/create.server";

/** All that a page needs to show prices and ways to pay. An order is priced again when placed. */
export interface Offer extends Pricing {
  services: NamedService[];
  products: OfferedProduct[];
  methods: PaymentMethod[];
}

export function currentOffer(testMode: boolean, deal = NO_DEAL): Offer {
  return {
    services: soldServices().map(({ id, name }) => ({ id, name })),
    products: soldProducts().map(({ id, kind, name, minutes, discountPercent }) => ({
      id,
      kind,
      name,
      minutes,
      discountPercent,
    })),
    rates: shopRates(deal),
    testMode,
    methods: paymentMethods(deal),
  };
}

/** With the client's own rates and terms, for those of its people who may see prices. */
export async function offerFor({
  actor,
  testMode,
}: {
  actor: Principal;
  testMode: boolean;
}): Promise<Offer> {
  const isBuyer = actor.kind === "person" && can(actor, "orders.pay");
  return currentOffer(testMode, isBuyer ? await readDeal(db, actor.clientId) : NO_DEAL);
}

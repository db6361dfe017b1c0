import type { PaymentMethod } from "~/platform/db/client.server";
import type { OfferedProduct, Pricing } from "../catalog/products";
import type { NamedService } from "../catalog/services";
import { ratesOf, soldProducts, soldServices } from "../catalog/store.server";
import { paymentMethods } from "../orders/create.server";

/** All that a page needs to show prices and ways to pay. An order is priced again when placed. */
export interface Offer extends Pricing {
  services: NamedService[];
  products: OfferedProduct[];
  methods: PaymentMethod[];
}

export function currentOffer(testMode: boolean): Offer {
  return {
    services: soldServices().map(({ id, name }) => ({ id, name })),
    products: soldProducts().map(({ id, kind, name, minutes, discountPercent }) => ({
      id,
      kind,
      name,
      minutes,
      discountPercent,
    })),
    rates: ratesOf(soldServices()),
    testMode,
    methods: paymentMethods(),
  };
}

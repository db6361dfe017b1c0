import type { PaymentMethod } from "~/platform/db/client.server";
import type { Pricing } from "../catalog/products";
import { paymentMethods } from "../orders/create.server";
import { settings } from "../settings/store.server";

/** All that a page needs to show prices and ways to pay. An order is priced again when placed. */
export interface Offer extends Pricing {
  methods: PaymentMethod[];
}

export function currentOffer(testMode: boolean): Offer {
  return { rates: settings().rates, testMode, methods: paymentMethods() };
}

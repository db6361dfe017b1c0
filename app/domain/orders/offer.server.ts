import type { PaymentMethod } from "~/platform/db/client.server";
import type { Pricing } from "../catalog/products";
import { settings } from "../settings/store.server";
import { paymentMethods } from "./place-order.server";

/** All that a page needs to show prices and ways to pay. An order is priced again when placed. */
export interface Offer extends Pricing {
  methods: PaymentMethod[];
}

export function currentOffer(testMode: boolean): Offer {
  return { rates: settings().rates, testMode, methods: paymentMethods() };
}

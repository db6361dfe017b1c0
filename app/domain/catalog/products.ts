import type { Product } from "~/platform/db/client.server";
import { prorate } from "../basics/numbers";

/** A product as a page knows it. */
export type OfferedProduct = Pick<Product, "id" | "kind" | "name" | "minutes" | "discountPercent">;

/** Cents an hour, by service. */
export type Rates = Record<string, number>;

/** What decides a price: the hourly rates, and whether the buyer is in a test mode. */
export interface Pricing {
  rates: Rates;
  testMode: boolean;
}

export const TEST_PRICE_CENTS = 100;
export const STRIPE_MINIMUM_CENTS = 50;

export function priceFor(
  service: string,
  product: Pick<Product, "minutes" | "discountPercent">,
  pricing: Pricing,
): number {
  if (pricing.testMode) return TEST_PRICE_CENTS;
  const rateCents = pricing.rates[service];
  if (rateCents === undefined) throw new Error(`There is no rate for ${service}.`);
  const chargedPercent = 100 - product.discountPercent;
  return prorate(rateCents, product.minutes * chargedPercent, 60 * 100);
}

import type { Product } from "~/platform/db/client.server";
import { formatCount } from "../basics/format";
import { prorate } from "../basics/numbers";
import { stripeMinimum } from "../basics/stripe-amounts";

/** A product as a page knows it. */
export type OfferedProduct = Pick<
  Product,
  "id" | "kind" | "name" | "minutes" | "discountPercent" | "validMonths" | "features" | "badge"
>;

/** Cents an hour, by service. */
export type Rates = Record<string, number>;

/** What decides a price: the hourly rates, and whether the buyer is in a test mode. */
export interface Pricing {
  rates: Rates;
  testMode: boolean;
}

/** What everything costs in test mode: $1.00, ¥100, or Stripe's minimum where that is more. */
export function testPrice(): number {
  return Math.max(100, stripeMinimum());
}

export function priceAt(
  rateCents: number,
  product: Pick<Product, "minutes" | "discountPercent">,
): number {
  const chargedPercent = 100 - product.discountPercent;
  return prorate(rateCents, product.minutes * chargedPercent, 60 * 100);
}

export function priceFor(
  service: string,
  product: Pick<Product, "minutes" | "discountPercent">,
  pricing: Pricing,
): number {
  if (pricing.testMode) return testPrice();
  const rateCents = pricing.rates[service];
  if (rateCents === undefined) throw new Error(`There is no rate for ${service}.`);
  return priceAt(rateCents, product);
}

/** A service's points or a product's features. */
export function linesOf(text: string | null): string[] {
  return text?.split("\n") ?? [];
}

/** Null for hours that never expire. */
export function validityOf({ validMonths }: { validMonths?: number | null }): string | null {
  return validMonths ? `Valid for ${formatCount(validMonths, "month")}` : null;
}

/** Ends the sentence that tells a buyer that their time has arrived. */
export function readyToBook(validMonths: number | null | undefined): string {
  const when = validMonths ? `within ${formatCount(validMonths, "month")}` : "whenever you need it";
  return `ready to book ${when}`;
}

import { siteCurrency } from "~/domain/basics/formats";
import type { Offer } from "~/domain/shop/offer.server";
import type { ProductTerms } from "~/domain/shop/shown-prices";
import { withTax } from "~/domain/tax/compute";

/** What a form that buys one of `sold` posts, so that the server can refuse if anything has changed since. */
export function shownPricing(
  { rates, testMode, methods, tax }: Offer,
  sold: ProductTerms[],
): string {
  const taxRates = withTax(0, tax).taxes?.parts.map(({ rate }) => rate);
  const products = sold.map(({ id, minutes, discountPercent, validMonths }) => ({
    id,
    minutes,
    discountPercent,
    validMonths,
  }));
  return JSON.stringify({ rates, testMode, methods, taxRates, currency: siteCurrency(), products });
}

import type { Offer } from "~/domain/shop/offer.server";

/** What a purchase form posts, so that the server can refuse if a price has changed since. */
export function shownPricing({ rates, testMode, methods }: Offer): string {
  return JSON.stringify({ rates, testMode, methods });
}

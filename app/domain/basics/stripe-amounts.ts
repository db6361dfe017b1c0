/** What Stripe takes, and how it counts. */
import { siteCurrency } from "./formats";

/** The largest amount of any kind: Stripe's eight digits, which keep a sum within 32 bits. */
export const MAX_CENTS = 99_999_999;

const USUAL_MINIMUM = 50;
const MINIMUMS: Record<string, number> = {
  aed: 200,
  czk: 1500,
  dkk: 250,
  gbp: 30,
  hkd: 400,
  huf: 17_500,
  mxn: 1000,
  myr: 200,
  nok: 300,
  pln: 200,
  ron: 200,
  sek: 300,
  thb: 1000,
};

/** These two have lost their decimals, but Stripe still counts them in hundredths. */
function stripeUnits(currency: string): number {
  return currency === "isk" || currency === "ugx" ? 100 : 1;
}

export function toStripeAmount(cents: number, currency = siteCurrency()): number {
  return cents * stripeUnits(currency);
}

/** `currency` is that of Stripe's object, which need not be the site's. */
export function fromStripeAmount(amount: number, currency: string): number {
  return Math.round(amount / stripeUnits(currency));
}

/** The smallest charge, in cents. */
export function stripeMinimum(currency = siteCurrency()): number {
  return MINIMUMS[currency] ?? USUAL_MINIMUM;
}

/** The largest charge, in cents. */
export function stripeMaximum(currency = siteCurrency()): number {
  return Math.floor(MAX_CENTS / stripeUnits(currency));
}

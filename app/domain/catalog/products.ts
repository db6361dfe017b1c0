import { formatCount } from "../basics/format";
import { prorate } from "../basics/numbers";
import type { ServiceId } from "./services";

export type ProductKind = "minutes" | "hours" | "package" | "quick";

export interface Product {
  /** What a purchase posts, such as `hours-2`. */
  id: string;
  kind: ProductKind;
  name: string;
  minutes: number;
  discountPercent: number;
}

/** What decides a price: the hourly rates in cents, and whether the buyer is in a test mode. */
export interface Pricing {
  rates: Record<ServiceId, number>;
  testMode: boolean;
}

export const TEST_PRICE_CENTS = 100;
export const STRIPE_MINIMUM_CENTS = 50;

function undiscounted(kind: ProductKind, size: number, name: string, minutes: number): Product {
  return { id: `${kind}-${size}`, kind, name, minutes, discountPercent: 0 };
}

function hourPackage(name: string, hours: number, discountPercent: number): Product {
  const id = `package-${name.toLowerCase()}`;
  return { id, kind: "package", name: `${name} Package`, minutes: hours * 60, discountPercent };
}

export const PRODUCTS: readonly Product[] = [
  ...[15, 30, 45, 60].map((minutes) =>
    undiscounted("minutes", minutes, `${minutes} Minute Session`, minutes),
  ),
  ...[1, 2, 3, 4].map((hours) =>
    undiscounted("hours", hours, formatCount(hours, "Hour"), hours * 60),
  ),
  hourPackage("Starter", 5, 5),
  hourPackage("Professional", 10, 10),
  hourPackage("Business", 20, 15),
  hourPackage("Enterprise", 40, 20),
  ...[15, 30, 60, 120].map((minutes) =>
    undiscounted("quick", minutes, `${minutes} Minute Quick Order`, minutes),
  ),
];

export const PRODUCT_IDS = PRODUCTS.map(({ id }) => id);

export function findProduct(id: string): Product | undefined {
  return PRODUCTS.find((product) => product.id === id);
}

export function priceFor(
  service: ServiceId,
  product: Pick<Product, "minutes" | "discountPercent">,
  pricing: Pricing,
): number {
  if (pricing.testMode) return TEST_PRICE_CENTS;
  const chargedPercent = 100 - product.discountPercent;
  return prorate(pricing.rates[service], product.minutes * chargedPercent, 60 * 100);
}

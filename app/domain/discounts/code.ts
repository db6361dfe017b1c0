/** What a discount code is, and what it takes off a price. */
import type { DiscountCode } from "~/platform/db/client.server";
import { cleanText } from "../basics/fields";
import { prorate } from "../basics/numbers";
import { stripeMinimum } from "../basics/stripe-amounts";
import { type ClientTax, withTax } from "../tax/compute";

/** All that the owner sets. */
export interface CodeTerms extends Omit<DiscountCode, "id" | "services" | "archivedAt"> {
  /** Null for all. */
  services: string[] | null;
}

export function codeTerms(row: DiscountCode): CodeTerms {
  const { code, percent, amountCents, startsOn, endsOn, maxUses, maxUsesPerClient } = row;
  const services = row.services as string[] | null;
  return { code, percent, amountCents, services, startsOn, endsOn, maxUses, maxUsesPerClient };
}

/** " spring 27 " → "SPRING27". A word processor's dash counts as a hyphen. */
export function canonicalCode(typed: unknown): string {
  return cleanText(typed)
    .normalize("NFKC")
    .replace(/[\s\p{Cf}]/gu, "")
    .replace(/[\p{Pd}\u2212]/gu, "-")
    .toUpperCase();
}

export function coversService(row: DiscountCode, service: string): boolean {
  return codeTerms(row).services?.includes(service) ?? true;
}

export interface Reduction {
  /** Off the net price. */
  cents: number;
  /** The part of that which went only because it was too little to charge. */
  waivedCents: number;
}

/** A total that Stripe would refuse as too small comes off too, however the buyer pays. */
export function reductionOf(
  { percent, amountCents }: Pick<CodeTerms, "percent" | "amountCents">,
  netCents: number,
  tax: ClientTax,
): Reduction {
  const cents = Math.min(netCents, amountCents ?? prorate(netCents, percent ?? 0, 100));
  const restCents = netCents - cents;
  const waivedCents = withTax(restCents, tax).totalCents < stripeMinimum() ? restCents : 0;
  return { cents: cents + waivedCents, waivedCents };
}

import type { TaxRate, TaxTreatment } from "~/platform/db/client.server";
import { prorate, sum } from "../basics/numbers";

/** Rates are in thousandths of a percent. */
export const FULL_RATE = 100_000;

export type Rate = Omit<TaxRate, "archivedAt">;

/** How a client is taxed. `rate` is null unless it is `taxed` and there is a rate to apply. */
export interface ClientTax {
  treatment: TaxTreatment;
  rate: Rate | null;
}

export const NO_TAX: ClientTax = { treatment: "taxed", rate: null };

/** One named tax on the sum of the lines that have its rate. A rate has one or two. */
export type TaxPart = {
  rateId: string;
  name: string;
  rate: number;
  netCents: number;
  taxCents: number;
};

/** The tax of an order or a document, in the words and figures that it was issued with. */
export type Taxes = { treatment: TaxTreatment; note: string | null; parts: TaxPart[] };

const NOTES: Record<TaxTreatment, string | null> = {
  taxed: null,
  exempt: "Exempt from tax.",
  reverse_charge: "Reverse charge: the customer accounts for the tax.",
};

export function taxOn(netCents: number, rate: number): number {
  return prorate(netCents, rate, FULL_RATE);
}

function partsOf({ id: rateId, ...whole }: Rate, netCents: number): TaxPart[] {
  const named = [{ name: whole.name, rate: whole.rate }];
  if (whole.secondRate !== null) {
    named.push({ name: whole.secondName ?? whole.name, rate: whole.secondRate });
  }
  return named.map((part) => ({ rateId, ...part, netCents, taxCents: taxOn(netCents, part.rate) }));
}

/** Once for each rate on the sum of its lines, as EN 16931 does. Null if there is nothing to say. */
export function computeTaxes(
  lines: { netCents: number; taxRate: Rate | null }[],
  treatment: TaxTreatment,
): Taxes | null {
  if (treatment !== "taxed") return { treatment, note: NOTES[treatment], parts: [] };
  const rates = new Map(lines.flatMap(({ taxRate }) => (taxRate ? [[taxRate.id, taxRate]] : [])));
  const parts = [...rates.values()].flatMap((rate) => {
    const taxed = lines.filter(({ taxRate }) => taxRate?.id === rate.id);
    return partsOf(rate, sum(taxed.map(({ netCents }) => netCents)));
  });
  return parts.length > 0 ? { treatment, note: null, parts } : null;
}

export function totalTax(taxes: Taxes | null): number {
  return sum(taxes?.parts.map(({ taxCents }) => taxCents) ?? []);
}

export interface TaxedPrice {
  netCents: number;
  taxes: Taxes | null;
  totalCents: number;
}

/** What a client pays for one thing. */
export function withTax(netCents: number, { rate, treatment }: ClientTax): TaxedPrice {
  const taxes = computeTaxes([{ netCents, taxRate: rate }], treatment);
  return { netCents, taxes, totalCents: netCents + totalTax(taxes) };
}

/** The reverse of `withTax`. Where no net gives that very total, the net takes the odd cent. */
export function taxWithin(totalCents: number, tax: ClientTax): TaxedPrice {
  const combined = (tax.rate?.rate ?? 0) + (tax.rate?.secondRate ?? 0);
  const guess = withTax(prorate(totalCents, FULL_RATE, FULL_RATE + combined), tax);
  const netCents = totalCents - totalTax(guess.taxes);
  const parts = guess.taxes?.parts.map((part) => ({ ...part, netCents })) ?? [];
  return { netCents, taxes: guess.taxes && { ...guess.taxes, parts }, totalCents };
}

/** 9975 → "9.975%" */
function formatRate(rate: number): string {
  return `${rate / 1000}%`;
}

/** "VAT 19%". A name that already has a percentage is left as it is. */
export function taxLabel({ name, rate }: { name: string; rate: number }): string {
  return name.includes("%") ? name : `${name} ${formatRate(rate)}`;
}

/** "GST 5% + QST 9.975%" */
export function rateLabel(rate: Rate): string {
  return partsOf(rate, 0).map(taxLabel).join(" + ");
}

/** Finds a rate by its id, or by its name in any case. */
export function rateNamed<Row extends { id: string; name: string }>(
  rates: Row[],
  typed: string,
): Row | undefined {
  const name = typed.toLowerCase();
  return (
    rates.find(({ id }) => id === typed) ?? rates.find((rate) => rate.name.toLowerCase() === name)
  );
}

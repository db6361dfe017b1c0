import { formatMoney } from "~/domain/basics/format";
import {
  type ClientTax,
  rateLabel,
  type TaxedPrice,
  taxLabel,
  withTax,
} from "~/domain/tax/compute";

/** Each tax on a price and then the total, or nothing for a price without tax. */
export function taxFacts({ taxes, totalCents }: TaxedPrice): [label: string, amount: string][] {
  if (!taxes?.parts.length) return [];
  return [
    ...taxes.parts.map((part): [string, string] => [taxLabel(part), formatMoney(part.taxCents)]),
    ["Total", formatMoney(totalCents)],
  ];
}

/** What to say beside a list of net prices, if anything. */
export function taxNote(tax: ClientTax): string | null {
  if (tax.rate) return `Prices are before ${rateLabel(tax.rate)}.`;
  return withTax(0, tax).taxes?.note ?? null;
}

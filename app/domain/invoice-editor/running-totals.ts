import { DomainError } from "../basics/errors";
import { sum } from "../basics/numbers";
import type { Rates } from "../catalog/products";
import { figureLine } from "../orders/lines";
import {
  type ClientTax,
  computeTaxes,
  type Rate,
  rateNamed,
  type Taxes,
  totalTax,
} from "../tax/compute";
import { kindNamed, readPrice, readQuantity, type TypedLine } from "./typed-lines";

/** What a client's lines are priced with. */
export interface Pricing {
  /** For an hour, by service. */
  rates: Rates;
  /** The choices for a line. None for a client who is not taxed. */
  taxRates: Rate[];
  tax: ClientTax;
}

export interface RunningTotals {
  /** Null for a line that cannot be read yet, which then counts for nothing. */
  amounts: (number | null)[];
  taxes: Taxes | null;
  totalCents: number;
}

function amountOf(line: TypedLine, rates: Rates): number | null {
  const quantity = readQuantity(line);
  const price = readPrice(line, rates);
  if ("problem" in quantity || "problem" in price) return null;
  try {
    return figureLine(
      { ...quantity, kind: kindNamed(line.kind), description: "", unitPriceCents: price.cents },
      0,
    ).netCents;
  } catch (error) {
    if (error instanceof DomainError) return null;
    throw error;
  }
}

export function runningTotals(
  lines: TypedLine[],
  { rates, taxRates, tax }: Pricing,
): RunningTotals {
  const amounts = lines.map((line) => amountOf(line, rates));
  const counted = lines.flatMap((line, index) => {
    const netCents = amounts[index];
    const taxRate = line.tax === undefined ? tax.rate : (rateNamed(taxRates, line.tax) ?? null);
    return netCents == null ? [] : { netCents, taxRate };
  });
  const taxes = computeTaxes(counted, tax.treatment);
  return {
    amounts,
    taxes,
    totalCents: sum(counted.map(({ netCents }) => netCents)) + totalTax(taxes),
  };
}

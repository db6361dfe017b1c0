/** A document as an accounting program takes it: with the tax shared out over its lines. */
import { groupsOf } from "../../basics/batches";
import { formatHours, formatMoney } from "../../basics/format";
import { apportion, sum } from "../../basics/numbers";
import { type DocumentLine, formatQuantity } from "../../documents/document";
import { type Taxes, taxLabel } from "../../tax/compute";

/** What stands for the tax of a line that has none. */
export const UNTAXED = { taxed: "No tax", exempt: "Exempt", reverse_charge: "Reverse charge" };

/** Amounts have the sign that the document prints, so a credit note's are positive. */
export interface Entry {
  number: string;
  isCredit: boolean;
  date: string;
  dueOn: string;
  customer: string;
  email: string;
  reference: string | null;
  currency: string;
  lines: DocumentLine[];
  taxes: Taxes | null;
}

export interface EntryRow {
  description: string;
  /** Times `unitCents`, it is `netCents` with nothing to round. */
  quantity: number;
  unitCents: number;
  netCents: number;
  /** A rate's label, or one of `UNTAXED`. */
  tax: string;
  taxCents: number;
}

/** Both products keep at least two decimals of a quantity. */
const HUNDREDTHS = 100;

/** The line's own quantity where that gives its very amount. Otherwise one, and the rest in words. */
function priced(line: DocumentLine, currency: string): Omit<EntryRow, "tax" | "taxCents"> {
  const { title, detail, minutes, unitPriceCents: unitCents, amountCents: netCents } = line;
  const words = [title, detail].filter(Boolean).join(": ").replace(/\s+/g, " ");
  const whole = { quantity: 1, unitCents: netCents, netCents };
  if (unitCents === undefined || line.quantity === undefined)
    return { description: words, ...whole };

  const [count, inOne] = minutes > 0 ? [minutes, 60] : [line.quantity, 1000];
  const isExact = (count * HUNDREDTHS) % inOne === 0 && count * unitCents === netCents * inOne;
  if (isExact) return { description: words, quantity: count / inOne, unitCents, netCents };

  const price = formatMoney(unitCents, currency);
  const worked =
    minutes > 0
      ? `${formatHours(minutes)} at ${price} an hour`
      : `${formatQuantity(count)} at ${price}`;
  return { description: `${words} (${worked})`, ...whole };
}

/** Both parts of a rate are one tax there. */
function taxByLabel(taxes: Taxes | null): Map<string, number> {
  const totals = new Map<string, number>();
  for (const parts of groupsOf(taxes?.parts ?? [], ({ rateId }) => rateId).values()) {
    const label = parts.map(taxLabel).join(" + ");
    totals.set(label, (totals.get(label) ?? 0) + sum(parts.map(({ taxCents }) => taxCents)));
  }
  return totals;
}

function shareOut(cents: number, weights: number[]): number[] {
  const sign = Math.sign(sum(weights));
  if (sign === 0) return weights.map((_weight, index) => (index === 0 ? cents : 0));
  return apportion(
    cents,
    weights.map((weight) => sign * weight),
  );
}

/** Takes the discounts off the other lines of their tax. Where those are too small, they stay. */
function foldDiscounts(rows: EntryRow[]): EntryRow[] {
  const dropped = new Set<EntryRow>();
  for (const group of groupsOf(rows, ({ tax }) => tax).values()) {
    const discounts = group.filter(({ netCents }) => netCents < 0);
    const left = sum(group.map(({ netCents }) => netCents));
    if (discounts.length === 0 || left < 0) continue;

    const charges = group.filter(({ netCents }) => netCents > 0);
    const shares = apportion(
      left,
      charges.map(({ netCents }) => netCents),
    );
    for (const [index, row] of charges.entries()) {
      const netCents = shares[index] ?? 0;
      const description = `${row.description}, after discount`;
      Object.assign(row, { description, quantity: 1, unitCents: netCents, netCents });
    }
    for (const discount of discounts) dropped.add(discount);
  }
  return rows.filter((row) => !dropped.has(row));
}

/** The rows add up to the entry's net, and to its tax at each rate. */
export function rowsOf(entry: Entry, { keepsDiscounts }: { keepsDiscounts: boolean }): EntryRow[] {
  const { lines, taxes, currency } = entry;
  const untaxed = UNTAXED[taxes?.treatment ?? "taxed"];
  const all = lines.map((line) => ({
    ...priced(line, currency),
    tax: line.tax ?? untaxed,
    taxCents: 0,
  }));
  const rows = keepsDiscounts ? all : foldDiscounts(all);

  for (const [tax, taxCents] of taxByLabel(taxes)) {
    const taxed = rows.filter((row) => row.tax === tax);
    const shares = shareOut(
      taxCents,
      taxed.map(({ netCents }) => netCents),
    );
    for (const [index, row] of taxed.entries()) row.taxCents = shares[index] ?? 0;
    // The last cent of a credit can be tax alone.
    if (taxed.length === 0 && taxCents !== 0) {
      rows.push({ description: tax, quantity: 1, unitCents: 0, netCents: 0, tax, taxCents });
    }
  }
  return rows;
}

/** A document's lines and figures in words, for its PDF and its page alike. */
import { formatHours, formatMoney } from "../basics/format";
import { type Taxes, taxLabel, totalTax } from "../tax/compute";
import { type DocumentLine, formatQuantity, type Printable } from "./document";

export type AmountRow = [label: string, cents: number];

/** What has become of an invoice since it was issued. */
export interface PrintedAccount {
  rows: AmountRow[];
  /** Below zero, money is due back. */
  outstandingCents: number;
}

export function balanceRow({ outstandingCents }: PrintedAccount): AmountRow {
  return [outstandingCents < 0 ? "Due back to you" : "Amount due", Math.abs(outstandingCents)];
}

/** The net and each tax. A tax names its base where that is not the whole net. */
export function taxRows({
  taxes,
  totalCents,
  currency,
}: {
  taxes: Taxes | null;
  totalCents: number;
  currency?: string;
}): AmountRow[] {
  if (!taxes) return [];
  const netCents = totalCents - totalTax(taxes);
  const parts = taxes.parts.map((part): AmountRow => {
    const base = part.netCents === netCents ? "" : ` on ${formatMoney(part.netCents, currency)}`;
    return [taxLabel(part) + base, part.taxCents];
  });
  const none = taxes.treatment === "reverse_charge" ? "Tax (reverse charge)" : "Tax (exempt)";
  return [["Net", netCents], ...(taxes.treatment === "taxed" ? parts : [[none, 0] as AmountRow])];
}

/** Why there is no tax, with the tax ID of each side that has one. */
export function taxNotes({ taxes, seller, buyer }: Printable): string[] {
  if (!taxes?.note) return [];
  const ids = [
    seller.taxId && `Supplier's tax ID: ${seller.taxId}`,
    buyer.taxId && `Customer's tax ID: ${buyer.taxId}`,
  ];
  return [taxes.note, ...ids.filter((id) => id !== null)];
}

/** What an invoice says of the quote that it bills. */
export function quoteNotes({ details, currency }: Printable): string[] {
  if (!details?.quote) return [];
  const { number, excessCents } = details.quote;
  if (excessCents === 0) return [`For quote ${number}`];
  return [
    `For quote ${number}`,
    `With this invoice, ${formatMoney(excessCents, currency)} more has been invoiced than was quoted.`,
  ];
}

/** "2.5", or "1h 10m" for a line of time, whose unit price is for an hour. */
export function quantityOf({ quantity, minutes }: DocumentLine): string | null {
  if (quantity === undefined) return null;
  return minutes > 0 ? formatHours(minutes) : formatQuantity(quantity);
}

/** A description's first line is its heading, unless it is too long to be one. */
export function wordsOf({ title }: DocumentLine): { heading: string; text: string } {
  const [first = "", ...rest] = title.split("\n");
  return first.length > 120
    ? { heading: "", text: title }
    : { heading: first, text: rest.join("\n") };
}

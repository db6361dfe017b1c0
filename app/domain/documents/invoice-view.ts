import { dateAt } from "../basics/days";
import { formatHours, formatMoney } from "../basics/format";
import { type AmountRow, quantityOf, quoteNotes, taxNotes, taxRows, wordsOf } from "./amounts";
import type { Party, Printable } from "./document";

/** An invoice or a quote as a page shows it. The timesheet is left to the PDF. */
export interface InvoiceView extends Pick<
  Printable,
  "kind" | "totalCents" | "currency" | "dueOn" | "poNumber" | "note" | "instructions" | "formats"
> {
  issuedOn: string;
  seller: Party;
  buyer: Party;
  lines: {
    heading: string;
    text: string;
    detail: string;
    reckoning: string;
    amountCents: number;
  }[];
  taxRows: AmountRow[];
  taxNotes: string[];
  quoteNotes: string[];
  hasTimesheet: boolean;
}

export function invoiceView(content: Printable): InvoiceView {
  const { totalCents, currency, dueOn, poNumber, note, instructions, seller, buyer } = content;
  const lines = content.lines.map((line) => {
    const { detail, minutes, unitPriceCents, amountCents, tax } = line;
    const priced =
      unitPriceCents !== undefined &&
      `${quantityOf(line)} × ${formatMoney(unitPriceCents, currency)}${minutes > 0 ? " an hour" : ""}`;
    const reckoning = [priced || (minutes > 0 && formatHours(minutes)), tax]
      .filter(Boolean)
      .join(" · ");
    return { ...wordsOf(line), detail, reckoning, amountCents };
  });
  return {
    ...{ totalCents, currency, dueOn, poNumber, note, instructions, seller, buyer, lines },
    kind: content.kind,
    issuedOn: dateAt(content.issuedAt, content.timeZone),
    formats: content.formats,
    taxRows: taxRows(content),
    taxNotes: taxNotes(content),
    quoteNotes: quoteNotes(content),
    hasTimesheet: content.timesheet !== null,
  };
}

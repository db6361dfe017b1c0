import type { ReactNode } from "react";
import { formatDate, formatMoney } from "~/domain/basics/format";
import { type AmountRow, balanceRow, type PrintedAccount } from "~/domain/documents/amounts";
import type { Party } from "~/domain/documents/document";
import type { InvoiceView } from "~/domain/documents/invoice-view";
import { Amounts } from "./amounts";

function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-xs font-semibold text-muted">{label}</dt>
      <dd className="mt-0.5 wrap-anywhere whitespace-pre-line">{children}</dd>
    </div>
  );
}

function PartyBlock({ label, party }: { label: string; party: Party }): ReactNode {
  const { name, company, address, email, taxId } = party;
  const details = [company !== name && company, address, email, taxId && `Tax ID: ${taxId}`];
  return (
    <Labelled label={label}>
      <b className="block font-semibold">{name}</b>
      {details.filter(Boolean).join("\n")}
    </Labelled>
  );
}

/** An invoice or a quote to read on a page. `account` adds what has been paid and credited since. */
export function InvoiceSheet({
  invoice,
  account,
}: {
  invoice: InvoiceView;
  account?: PrintedAccount;
}): ReactNode {
  const { issuedOn, dueOn, poNumber, note, currency, formats, taxNotes } = invoice;
  const isQuote = invoice.kind === "quote";
  const since = account?.rows.length ? [...account.rows, balanceRow(account)] : [];
  const amounts: AmountRow[] = [...invoice.taxRows, ["Total", invoice.totalCents], ...since];
  return (
    <div className="grid grid-cols-1 gap-6 text-sm">
      <dl className="flex flex-wrap gap-x-10 gap-y-3">
        <Labelled label="Issued">{formatDate(issuedOn, formats)}</Labelled>
        {dueOn && (
          <Labelled label={isQuote ? "Valid until" : "Due"}>{formatDate(dueOn, formats)}</Labelled>
        )}
        {poNumber && <Labelled label="PO number">{poNumber}</Labelled>}
      </dl>
      <dl className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <PartyBlock label="From" party={invoice.seller} />
        <PartyBlock label={isQuote ? "Prepared for" : "Billed to"} party={invoice.buyer} />
      </dl>
      <ul className="divide-y border-y">
        {invoice.lines.map(({ heading, text, detail, reckoning, amountCents }, index) => (
          <li key={index} className="flex justify-between gap-6 py-3.5 sm:pr-4">
            <div className="min-w-0 wrap-anywhere">
              <p className="font-semibold">{heading}</p>
              <p className="whitespace-pre-line">{text}</p>
              <p className="text-muted">{[detail, reckoning].filter(Boolean).join(" · ")}</p>
            </div>
            <p className="font-semibold whitespace-nowrap tabular-nums">
              {formatMoney(amountCents, currency)}
            </p>
          </li>
        ))}
      </ul>
      <Amounts rows={amounts} currency={currency} />
      <dl className="grid grid-cols-1 gap-4 empty:hidden">
        {taxNotes.length > 0 && <Labelled label="Tax">{taxNotes.join("\n")}</Labelled>}
        {invoice.quoteNotes.length > 0 && (
          <Labelled label="Quote">{invoice.quoteNotes.join("\n")}</Labelled>
        )}
        {note && <Labelled label="Note">{note}</Labelled>}
        {invoice.hasTimesheet && (
          <Labelled label="Timesheet">The PDF lists the work day by day.</Labelled>
        )}
        {!account && invoice.instructions && (
          <Labelled label="How to pay">{invoice.instructions}</Labelled>
        )}
      </dl>
    </div>
  );
}

/** An order's lines and figures, for the portal and the panel alike. */
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import { DOCUMENT_NAMES, documentPath } from "~/domain/documents/document";
import type { Account, ShownLine } from "~/domain/orders/account";
import { isOwed } from "~/domain/orders/labels";
import { discountFacts } from "~/domain/orders/line-discount";
import type { ClientOrder, DocumentLink } from "~/domain/orders/summary.server";
import { Section } from "../kit/section";
import { ServiceName } from "../kit/service-name";
import { type Column, Table } from "../kit/table";
import { Time } from "../kit/time";

type Fact = [string, ReactNode];

/** The number that a list shows: its receipt's, or until then its invoice's. */
export function mainDocument({ documents }: ClientOrder): DocumentLink | undefined {
  return documents.findLast(
    ({ kind, isVoid }) => !isVoid && (kind === "invoice" || kind === "receipt"),
  );
}

function invoiceNumber({ documents }: ClientOrder): string | undefined {
  return documents.find(({ kind }) => kind === "invoice")?.number;
}

export function orderTitle(order: ClientOrder): string {
  return order.isWritten ? `Invoice ${invoiceNumber(order)}` : order.productName;
}

/** The quieter line under an order's name. */
export function OrderNote({ order }: { order: ClientOrder }): ReactNode {
  if (order.isWritten) return invoiceNumber(order);
  return order.service && <ServiceName service={order.service} />;
}

/** Its total, and under that what is left of it, if that is news. */
export function OrderAmount({ order }: { order: ClientOrder }): ReactNode {
  const { priceCents, outstandingCents, standing, isWritten } = order;
  const isNews = isOwed(standing) && (isWritten || outstandingCents !== priceCents);
  return (
    <>
      {formatMoney(priceCents)}
      {isNews && <div className="text-muted">{formatMoney(outstandingCents)} outstanding</div>}
      {outstandingCents < 0 && (
        <div className="text-muted">{formatMoney(-outstandingCents)} due back</div>
      )}
    </>
  );
}

function balanceFacts({
  paidCents,
  refundedCents,
  creditedCents,
  outstandingCents,
}: Account): Fact[] {
  const unlessZero = (cents: number): string | false => cents > 0 && formatMoney(cents);
  return [
    ["Paid", unlessZero(paidCents)],
    ["Refunded", unlessZero(refundedCents)],
    ["Credited", unlessZero(creditedCents)],
    [
      outstandingCents < 0 ? "Due back" : "Outstanding",
      <b key="left" className="font-bold">
        {formatMoney(Math.abs(outstandingCents))}
      </b>,
    ],
  ];
}

export function orderFigures(order: ClientOrder & { account: Account }): Fact[] {
  const { account, service } = order;
  const { isWritten, taxes } = account;
  return [
    ["Service", !isWritten && service && <ServiceName service={service} />],
    ["Time", !isWritten && formatHours(order.minutes)],
    ...discountFacts(account.discount, account.netCents),
    ["Net", taxes.length > 0 && formatMoney(account.netCents)],
    ...taxes.map(({ label, cents }): Fact => [label, formatMoney(cents)]),
    ["Tax", account.taxNote],
    ["Total", formatMoney(order.priceCents)],
    ...(account.hasBalance ? balanceFacts(account) : []),
    ["PO number", account.poNumber],
  ];
}

const LINE_COLUMNS: Column<ShownLine>[] = [
  {
    header: "Description",
    cell: ({ description }) => (
      <span className="font-semibold whitespace-pre-line">{description}</span>
    ),
  },
  { header: "Quantity", kind: "number", cell: ({ quantity }) => quantity },
  {
    header: "Unit price",
    kind: "number",
    cell: ({ unitPriceCents }) => formatMoney(unitPriceCents),
  },
  {
    header: "Tax",
    cell: ({ tax }) => <span className="@4xl:whitespace-nowrap">{tax ?? "None"}</span>,
  },
  { header: "Amount", kind: "number", cell: ({ netCents }) => formatMoney(netCents) },
];

export function OrderLines({
  account: { isWritten, lines, taxes, note },
}: {
  account: Account;
}): ReactNode {
  if (!isWritten) return null;
  const columns = LINE_COLUMNS.filter(({ header }) => header !== "Tax" || taxes.length > 0);
  return (
    <Section title="Lines">
      <Table caption="Lines" columns={columns} rows={lines} />
      {note && (
        <p className="max-w-prose text-sm whitespace-pre-line wrap-anywhere text-muted">{note}</p>
      )}
    </Section>
  );
}

/** "Receipt R-00042 (void)" */
export function documentLabel({ kind, number, isVoid }: DocumentLink): string {
  return `${DOCUMENT_NAMES[kind]} ${number}${isVoid ? " (void)" : ""}`;
}

const CREDIT_COLUMNS: Column<DocumentLink>[] = [
  {
    header: "Document",
    cell: (note) => (
      <a href={documentPath(note.id)} className="link font-semibold">
        {documentLabel(note)} (PDF)
      </a>
    ),
  },
  { header: "Date", cell: ({ issuedAt }) => <Time at={issuedAt} as="date" /> },
  {
    header: "Amount",
    kind: "number",
    cell: ({ kind, totalCents }) => formatMoney(kind === "credit_note" ? -totalCents : totalCents),
  },
];

export function isCreditNote({ kind }: DocumentLink): boolean {
  return kind === "credit_note" || kind === "credit_reversal";
}

export function CreditNotes({ order }: { order: ClientOrder }): ReactNode {
  const notes = order.documents.filter(isCreditNote);
  if (notes.length === 0) return null;
  return (
    <Section title="Credit Notes">
      <Table caption="Credit notes" columns={CREDIT_COLUMNS} rows={notes} />
    </Section>
  );
}

import type { BillingDocument, DocumentKind, PaymentMethod } from "~/platform/db/client.server";
import { DEFAULT_FORMATS, type Formats } from "../basics/formats";
import type { PrintLook } from "../brand/print.server";
import type { Taxes } from "../tax/compute";

/** One side of an invoice or receipt, as it was when the document was issued. */
export type Party = {
  name: string;
  company: string | null;
  address: string | null;
  taxId: string | null;
  email: string;
};

/** The columns that `documentNumber` reads. */
export const NUMBER_COLUMNS = { series: true, number: true, prefix: true } as const;

/** "R-00042" */
export function documentNumber(document: {
  series: string;
  number: number;
  prefix?: string | null;
}): string {
  return `${document.prefix ?? `${document.series}-`}${String(document.number).padStart(5, "0")}`;
}

/** The PDF of a document, for its owner and for admins. */
export function documentPath(documentId: string): string {
  return `/consultant/billing/documents/${documentId}`;
}

export const DOCUMENT_NAMES: Record<DocumentKind, string> = {
  invoice: "Invoice",
  receipt: "Receipt",
  credit_note: "Credit note",
  credit_reversal: "Credit note reversal",
};

/** A row of a document, in the words and figures that it was issued with. */
export type DocumentLine = {
  title: string;
  detail: string;
  /** Zero for a line that is not time. */
  minutes: number;
  /** Net of tax. */
  amountCents: number;
  /** In thousandths. Only a whole line of an invoice that staff wrote has these two. */
  quantity?: number;
  unitPriceCents?: number;
  /** Such as "VAT 19%". */
  tax?: string;
};

export type TimesheetRow = {
  date: string;
  staff: string;
  service: string;
  project: string | null;
  note: string | null;
  minutes: number;
};

export type DocumentDetails = {
  /** On a receipt or a credit note, the invoice or receipt that it concerns. On a reversal, the credit note. */
  refersTo?: { kind: DocumentKind; number: string; issuedOn: string };
  /** On a receipt. Those from before part payments have none. */
  payments?: {
    receivedOn: string;
    method: PaymentMethod;
    reference: string | null;
    amountCents: number;
  }[];
  /** On a receipt, what credit notes had taken off the total by then. */
  creditedCents?: number;
  /** On a credit note or its reversal, such as "Refund". */
  cause?: string;
  /** On an invoice, the quote that it bills, and by how much all its invoices then exceed that. */
  quote?: { number: string; excessCents: number };
};

/** All that a document prints, apart from its number. A credit note's amounts are positive. */
export interface DocumentContent<Kind = DocumentKind> extends Pick<
  BillingDocument,
  | "totalCents"
  | "currency"
  | "dueOn"
  | "poNumber"
  | "note"
  | "instructions"
  | "timeZone"
  | "issuedAt"
> {
  kind: Kind;
  seller: Party;
  buyer: Party;
  lines: DocumentLine[];
  taxes: Taxes | null;
  details: DocumentDetails | null;
  timesheet: TimesheetRow[] | null;
  /** Absent until it is issued: a preview follows the site's. */
  formats?: Formats;
  /** Likewise. Null for the default look. */
  look?: PrintLook | null;
}

/** A quote is drawn as an invoice is. Its `dueOn` is the last day on which it can be accepted. */
export type Printable = DocumentContent<DocumentKind | "quote">;

/** Gives a stored document's JSON columns their types. */
export function contentOf(document: BillingDocument): DocumentContent {
  const { kind, totalCents, currency, dueOn, poNumber, note, instructions, timeZone, issuedAt } =
    document;
  return {
    ...{ kind, totalCents, currency, dueOn, poNumber, note, instructions, timeZone, issuedAt },
    seller: document.seller as Party,
    buyer: document.buyer as Party,
    lines: document.lines as DocumentLine[],
    taxes: document.taxes as Taxes | null,
    details: document.details as DocumentDetails | null,
    timesheet: document.timesheet as TimesheetRow[] | null,
    formats: (document.formats as Formats | null) ?? DEFAULT_FORMATS,
    look: document.look as PrintLook | null,
  };
}

/** 1500 → "1.5" */
export function formatQuantity(thousandths: number): string {
  return String(thousandths / 1000);
}

export const ALL_SERIES = ["INV", "R", "CN", "TEST"];

/** Quotes are not in the books, so one can be deleted. Its number is still never given again. */
export const QUOTE_SERIES = { real: "Q", test: "TEST-Q" };

export const COUNTED_SERIES = [...ALL_SERIES, ...Object.values(QUOTE_SERIES)];

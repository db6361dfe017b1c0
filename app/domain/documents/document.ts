import type { DocumentKind } from "~/platform/db/client.server";

/** One side of an invoice or receipt, as it was when the document was issued. */
export type Party = {
  name: string;
  company: string | null;
  address: string | null;
  taxId: string | null;
  email: string;
};

/** "R-00042" */
export function documentNumber(document: { series: string; number: number }): string {
  return `${document.series}-${String(document.number).padStart(5, "0")}`;
}

/** The PDF of an invoice or receipt, for its owner and for admins. */
export function documentPath(documentId: string): string {
  return `/consultant/billing/documents/${documentId}`;
}

export const DOCUMENT_NAMES: Record<DocumentKind, string> = {
  invoice: "Invoice",
  receipt: "Receipt",
};

/** A row of a document, in the words and figures that it was issued with. */
export type DocumentLine = { title: string; detail: string; minutes: number; amountCents: number };

export const ALL_SERIES = ["INV", "R", "TEST"];

/** Reads "INV-00042" however it is typed. Digits alone name no series. */
export function parseDocumentNumber(typed: string): { series?: string; number: number } | null {
  const [, series, digits] = /^#?([A-Z]+)?[- ]?(\d{1,9})$/.exec(typed.toUpperCase()) ?? [];
  if (!digits || (series && !ALL_SERIES.includes(series))) return null;
  return { series, number: Number(digits) };
}

/** What the holder of an invoice's link can do. The token takes the place of an actor. */
import { db } from "~/platform/db/client.server";
import { SYSTEM } from "../access/principal";
import { DomainError, found } from "../basics/errors";
import type { PrintedAccount } from "../documents/amounts";
import { contentOf, DOCUMENT_NAMES, documentNumber, NUMBER_COLUMNS } from "../documents/document";
import { dayIn, type PdfFile } from "../documents/draw.server";
import { type InvoiceView, invoiceView } from "../documents/invoice-view";
import { invoiceLinkPath, orderIdOfLink } from "../mail/invoice-link.server";
import { BOOKS } from "../orders/books.server";
import { cardNoticeOf } from "../orders/card-plan.server";
import { documentPdf } from "../orders/document-pdf.server";
import { type OrderStanding, orderStanding } from "../orders/labels";
import { PENDING_BANK_PAYMENTS } from "../orders/open-orders.server";
import { printedAccount } from "../orders/printed-account";
import { waysToPay } from "../orders/ways-to-pay.server";
import {
  type CheckoutOutcome,
  checkoutState,
  checkoutStateOf,
} from "../payments/checkout-return.server";
import { startCheckout } from "../payments/checkout.server";
import { businessDate } from "../settings/books.server";
import { findInvoice } from "./invoices.server";

export const DEAD_INVOICE_LINK =
  "This link is not valid, or it has been withdrawn. Please ask us for a new one.";

export interface LinkedInvoice {
  number: string;
  invoice: InvoiceView;
  standing: OrderStanding;
  account: PrintedAccount;
  isTest: boolean;
  /** Null unless it is waiting to be paid. */
  payment: { canPayOnline: boolean; instructions: string | null } | null;
  /** What has been or will be done with the client's saved card. */
  cardNotice: string | null;
  /** Its credit notes and its receipt. */
  documents: { id: string; title: string }[];
}

async function orderIdOf(token: string): Promise<string> {
  const orderId = await orderIdOfLink(db, token);
  if (!orderId) throw new DomainError(DEAD_INVOICE_LINK, { code: "not_found" });
  return orderId;
}

/** Null for a link that opens nothing. */
export async function linkedInvoice(token: string): Promise<LinkedInvoice | null> {
  const id = await orderIdOfLink(db, token);
  if (!id) return null;
  const { invoice } = await findInvoice(db, id);
  const order = await db.order.findUniqueOrThrow({
    where: { id },
    include: {
      ...BOOKS,
      attempts: PENDING_BANK_PAYMENTS,
      documents: {
        where: { kind: { not: "invoice" }, voidedAt: null },
        select: { id: true, kind: true, ...NUMBER_COLUMNS },
        orderBy: { id: "asc" },
      },
    },
  });
  const content = contentOf(invoice);
  const isProcessing = order.attempts.length > 0;
  const { canPayOnline, instructions } = waysToPay(order, invoice);
  const card = await cardNoticeOf(db, order);
  const asksToPay = order.status === "open" && !isProcessing && (card?.asksToPay ?? true);
  return {
    number: documentNumber(invoice),
    invoice: invoiceView(content),
    standing: orderStanding(order, { today: businessDate(), isProcessing }),
    account: printedAccount(order, (instant) => dayIn(content, instant)),
    isTest: order.isTest,
    payment: asksToPay ? { canPayOnline, instructions } : null,
    cardNotice: card?.text ?? null,
    documents: order.documents.map((document) => ({
      id: document.id,
      title: `${DOCUMENT_NAMES[document.kind]} ${documentNumber(document)}`,
    })),
  };
}

/** The invoice, or with `documentId` another document of the same order. */
export async function linkedPdf(token: string, documentId: string | null): Promise<PdfFile> {
  const orderId = await orderIdOf(token);
  const document = await db.billingDocument.findFirst({
    where: { orderId, ...(documentId ? { id: documentId } : { kind: "invoice" }) },
    select: { id: true },
  });
  return documentPdf(SYSTEM, found(document, "document").id);
}

/** Returns the address of Stripe's page for what is outstanding. */
export async function payByLink(token: string): Promise<string> {
  const orderId = await orderIdOf(token);
  return startCheckout({
    actor: SYSTEM,
    orderId,
    cancelPath: invoiceLinkPath(token),
    linkToken: token,
  });
}

/** What became of a checkout, and the way back to its invoice unless the link has been withdrawn. */
export async function returnByLink(
  token: string,
  checkoutSessionId: string,
): Promise<{ outcome: CheckoutOutcome["state"]; invoicePath: string | null }> {
  const orderId = await orderIdOfLink(db, token);
  const own = orderId && (await checkoutStateOf(orderId, checkoutSessionId));
  if (own) return { outcome: own, invoicePath: invoiceLinkPath(token) };
  return { outcome: await checkoutState(checkoutSessionId), invoicePath: null };
}

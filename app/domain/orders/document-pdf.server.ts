import { type BillingDocument, db, type Payment } from "~/platform/db/client.server";
import type { Paragraph } from "~/platform/pdf/sheet.server";
import type { Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import {
  contentOf,
  DOCUMENT_NAMES,
  type DocumentContent,
  documentNumber,
  NUMBER_COLUMNS,
} from "../documents/document";
import { dayIn, drawDocument, type PdfFile } from "../documents/draw.server";
import { invoiceLink } from "../mail/invoice-link.server";
import { siteUrl } from "../settings/store.server";
import { type Books, creditsInForce, paymentsApplied } from "./books";
import { BOOKS } from "./books.server";
import { type CardNotice, cardNoticeOf } from "./card-plan.server";
import { METHOD_NAMES } from "./labels";
import { orderPath } from "./paths";
import { printedAccount } from "./printed-account";
import { isPayableOnline } from "./ways-to-pay.server";

function paymentNotes(
  heading: string,
  { method, reference }: Pick<Payment, "method" | "reference">,
): Paragraph[] {
  return [
    ["strong", heading],
    ["body", `Method: ${METHOD_NAMES[method]}`],
    ["body", reference && `Reference: ${reference}`],
  ];
}

function solePayment(content: DocumentContent, order: Books): Paragraph[] {
  const [payment] = paymentsApplied(order);
  return payment ? paymentNotes(`Paid on ${dayIn(content, payment.receivedAt)}`, payment) : [];
}

/** A receipt from before part payments does not list the one that it was issued for. */
function receiptClosing(content: DocumentContent, order: Books, isVoid: boolean): Paragraph[] {
  const payments = content.details?.payments;
  if (!payments) return isVoid ? [] : solePayment(content, order);
  return payments.flatMap((payment) => {
    const amount =
      payments.length > 1 ? `${formatMoney(payment.amountCents, content.currency)} paid` : "Paid";
    return paymentNotes(`${amount} on ${dayIn(content, payment.receivedOn)}`, payment);
  });
}

/** Whether it takes a list to say how an invoice stands: one that was simply paid needs none. */
function needsAccount(order: Books): boolean {
  const isPartPaid = paymentsApplied(order).some(
    ({ amountCents }) => amountCents !== order.priceCents,
  );
  return (
    isPartPaid ||
    paymentsApplied(order).length > 1 ||
    creditsInForce(order).some(({ documentId }) => documentId)
  );
}

function invoiceClosing(
  content: DocumentContent,
  order: Books,
  invoice: BillingDocument,
  card: CardNotice | null,
): Paragraph[] {
  if (order.cancelledAt)
    return [["strong", `Cancelled on ${dayIn(content, order.cancelledAt)}. Nothing is due.`]];
  if (order.status !== "open") {
    const paid = needsAccount(order) ? [] : solePayment(content, order);
    return paid.length > 0 ? paid : [["strong", "Nothing is due."]];
  }
  if (card && !card.asksToPay) return [["strong", card.text]];
  const { instructions } = content;
  const canPayOnline = isPayableOnline(order);
  if (!instructions && !canPayOnline) return [];
  // One from before there were links has no formats either, and keeps the address that it gave.
  const url = (invoice.formats !== null && invoiceLink(order)) || siteUrl(orderPath(order.id));
  return [
    ["strong", "How to pay"],
    ["body", instructions],
    ["link", canPayOnline ? `Pay online: ${url}` : null, url],
  ];
}

export async function documentPdf(actor: Principal, documentId: string): Promise<PdfFile> {
  const { order, ...document } = found(
    await db.billingDocument.findUnique({
      where: { id: documentId, order: scopeOf(actor, "orders.read") },
      include: {
        order: { include: { ...BOOKS, documents: { select: { id: true, ...NUMBER_COLUMNS } } } },
      },
    }),
    "document",
  );
  const { kind, voidedAt } = document;
  const content = contentOf(document);
  const number = documentNumber(document);
  const remarks = [
    order.isTest && "Test order: not valid for accounting",
    voidedAt && `Void since ${dayIn(content, voidedAt)}: a payment on it was recorded by mistake`,
  ];
  let closing: Paragraph[] = [];
  if (kind === "invoice")
    closing = invoiceClosing(content, order, document, await cardNoticeOf(db, order));
  if (kind === "receipt") closing = receiptClosing(content, order, voidedAt !== null);

  const bytes = await drawDocument(content, {
    title: `${DOCUMENT_NAMES[kind]} ${number}`,
    remarks: remarks.filter((remark) => typeof remark === "string"),
    account:
      kind === "invoice" && needsAccount(order)
        ? printedAccount(order, (instant) => dayIn(content, instant))
        : null,
    closing,
  });
  return { fileName: `${kind}-${number}.pdf`.replace(/[_/ ]/g, "-"), bytes };
}

import { type BillingDocument, db, type Order, type Payment } from "~/platform/db/client.server";
import { type Paragraph, Sheet } from "~/platform/pdf/sheet.server";
import type { Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { found } from "../basics/errors";
import { formatDate, formatHours, formatInstant, formatMoney } from "../basics/format";
import {
  DOCUMENT_NAMES,
  type DocumentLine,
  documentNumber,
  type Party,
} from "../documents/document";
import { drawLetterhead } from "../documents/letterhead.server";
import { siteUrl } from "../settings/store.server";
import { METHOD_NAMES } from "./labels";
import { waysToPay } from "./order-detail.server";
import { orderPath } from "./paths";

/** In the zone that it was issued in, so that both parties hold the same document. */
function day(instant: Date, { timeZone }: BillingDocument): string {
  return formatInstant(instant, timeZone, "date");
}

function drawLines(sheet: Sheet, document: BillingDocument): void {
  const { kind, currency, totalCents } = document;
  const columns = [
    { header: "Description", share: 4 },
    { header: "Time", share: 1.2, align: "right" as const },
    { header: "Amount", share: 1.2, align: "right" as const },
  ];
  const addRow = sheet.table(columns);
  for (const { title, detail, minutes, amountCents } of document.lines as DocumentLine[]) {
    const item: Paragraph[] = [
      ["strong", title],
      ["quiet", detail],
    ];
    addRow([item, [["body", formatHours(minutes)]], [["body", formatMoney(amountCents)]]]);
  }
  const totalLabel = `${kind === "receipt" ? "Total paid" : "Total"} (${currency.toUpperCase()})`;
  sheet.gap(4);
  sheet.row(columns, [[["heading", totalLabel]], [], [["heading", formatMoney(totalCents)]]]);
  sheet.gap(30);
}

function paymentNotes(document: BillingDocument, payment: Payment): Paragraph[] {
  return [
    ["strong", `Paid on ${day(payment.receivedAt, document)}`],
    ["body", `Method: ${METHOD_NAMES[payment.method]}`],
    ["body", payment.reference && `Reference: ${payment.reference}`],
  ];
}

function standing(
  document: BillingDocument,
  order: Order,
  payment: Payment | undefined,
): Paragraph[] {
  if (payment) return paymentNotes(document, payment);
  if (order.cancelledAt) {
    return [["strong", `Cancelled on ${day(order.cancelledAt, document)}. Nothing is due.`]];
  }
  const { canPayOnline, instructions } = waysToPay(order, document);
  return [
    ["strong", "How to pay"],
    ["body", instructions],
    ["body", canPayOnline ? `Pay online: ${siteUrl(orderPath(order.id))}` : null],
  ];
}

export async function documentPdf(
  actor: Principal,
  documentId: string,
): Promise<{ fileName: string; bytes: Buffer }> {
  const document = found(
    await db.billingDocument.findUnique({
      where: { id: documentId, order: scopeOf(actor, "orders.read") },
      include: { order: { include: { payments: { where: { settlesOrder: true } } } } },
    }),
    "document",
  );
  const { order, kind, issuedAt } = document;
  const seller = document.seller as Party;
  const number = documentNumber(document);
  const title = `${DOCUMENT_NAMES[kind]} ${number}`;

  const sheet = await Sheet.open({ title, author: seller.name, date: issuedAt });
  const due = document.dueOn ? [`Due ${formatDate(document.dueOn)}`] : [];
  const testWarning = order.isTest ? ["Test order: not valid for accounting"] : [];
  drawLetterhead(sheet, {
    title,
    details: [`Issued ${day(issuedAt, document)}`, ...due, ...testWarning],
    seller,
    buyer: document.buyer as Party,
    buyerLabel: "Billed to",
  });
  drawLines(sheet, document);
  sheet.text(...standing(document, order, order.payments[0]));
  return { fileName: `${kind}-${number}.pdf`, bytes: await sheet.finish() };
}

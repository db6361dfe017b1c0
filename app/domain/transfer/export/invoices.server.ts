import { type BillingDocument, db } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { currencyCode } from "../../basics/currency";
import { dateAt } from "../../basics/days";
import { documentNumber, type Party } from "../../documents/document";
import { figuresOf, taxesOf } from "../../orders/books";
import { clientOrder, ORDER_BOOKS } from "../../orders/summary.server";
import { taxLabel } from "../../tax/compute";
import { type Batch, csvTable, money } from "./table.server";

function buyerOf({ buyer }: Pick<BillingDocument, "buyer">): Party {
  return buyer as Party;
}

/** In each row, Total = Paid − Refunded + Credited + Outstanding. */
export const invoices = csvTable(
  (batch: Batch) =>
    db.billingDocument.findMany({
      ...batch,
      where: { ...batch.where, kind: "invoice" },
      omit: { lines: true, timesheet: true },
      include: { order: { include: { ...ORDER_BOOKS, client: CLIENT_COLUMNS } } },
    }),
  {
    Number: documentNumber,
    Client: ({ order }) => labelClient(order.client).name,
    "Issued on": ({ issuedAt, timeZone }) => dateAt(issuedAt, timeZone),
    "Due on": ({ dueOn }) => dueOn,
    Net: ({ order }) => money(order.priceCents - order.taxCents, order.currency),
    Tax: ({ order }) => money(order.taxCents, order.currency),
    Total: ({ totalCents, currency }) => money(totalCents, currency),
    Outstanding: ({ order }) => money(order.outstandingCents, order.currency),
    "Order ID": ({ orderId }) => orderId,
    Status: ({ order }) => clientOrder(order).standing,
    Paid: ({ order }) => money(figuresOf(order).paidCents, order.currency),
    Refunded: ({ order }) => money(figuresOf(order).refundedCents, order.currency),
    Credited: ({ order }) => money(figuresOf(order).creditedCents, order.currency),
    "Credit notes": ({ order }) =>
      order.documents
        .filter(({ kind }) => kind === "credit_note")
        .map(documentNumber)
        .join(" "),
    Currency: ({ currency }) => currencyCode(currency),
    "Tax rates": ({ order }) =>
      taxesOf(order)?.note ?? taxesOf(order)?.parts.map(taxLabel).join(", ") ?? null,
    "Billed to": (invoice) => buyerOf(invoice).name,
    "Tax ID": (invoice) => buyerOf(invoice).taxId,
    "PO number": ({ poNumber }) => poNumber,
    Test: ({ order }) => order.isTest,
  },
);

import { type BillingDocument, db } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { currencyCode } from "../../basics/currency";
import { dateAt } from "../../basics/days";
import { contentOf, documentNumber, NUMBER_COLUMNS } from "../../documents/document";
import { totalTax } from "../../tax/compute";
import { type Batch, csvTable, money } from "./table.server";

/** A reversal takes its credit note back, so the columns can be added up. */
function signed({ kind, currency }: BillingDocument, cents: number): number | null {
  return money(kind === "credit_reversal" ? 0 - cents : cents, currency);
}

function taxIn(note: BillingDocument): number {
  return totalTax(contentOf(note).taxes);
}

export const creditNotes = csvTable(
  (batch: Batch) =>
    db.billingDocument.findMany({
      ...batch,
      where: { ...batch.where, kind: { in: ["credit_note", "credit_reversal"] } },
      include: {
        order: {
          select: {
            isTest: true,
            client: CLIENT_COLUMNS,
            documents: { where: { kind: "invoice" }, select: NUMBER_COLUMNS },
          },
        },
      },
    }),
  {
    Number: documentNumber,
    "Issued on": ({ issuedAt, timeZone }) => dateAt(issuedAt, timeZone),
    Invoice: ({ order }) => order.documents.map(documentNumber).join(" "),
    Client: ({ order }) => labelClient(order.client).name,
    Net: (note) => signed(note, note.totalCents - taxIn(note)),
    Tax: (note) => signed(note, taxIn(note)),
    Total: (note) => signed(note, note.totalCents),
    Cause: (note) => contentOf(note).details?.cause ?? null,
    Currency: ({ currency }) => currencyCode(currency),
    "Order ID": ({ orderId }) => orderId,
    Test: ({ order }) => order.isTest,
  },
);

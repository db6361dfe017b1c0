import type { BillingDocument } from "~/platform/db/client.server";
import type { AmountRow, PrintedAccount } from "../documents/amounts";
import { documentNumber } from "../documents/document";
import { type Books, creditsInForce, figuresOf, paymentsApplied } from "./books";
import { CREDIT_NAMES } from "./labels";

type Numbered = Pick<BillingDocument, "id" | "series" | "number" | "prefix">;

/** What has been paid, credited and returned against an invoice. `day` writes a payment's date. */
export function printedAccount(
  order: Books & { documents: Numbered[] },
  day: (instant: Date) => string,
): PrintedAccount {
  const { refundedCents } = figuresOf(order);
  const payments = paymentsApplied(order).map(({ receivedAt, amountCents }): AmountRow => [
    `Paid on ${day(receivedAt)}`,
    -amountCents,
  ]);
  const credits = creditsInForce(order).map(({ kind, documentId, totalCents }): AmountRow => {
    const note = order.documents.find(({ id }) => id === documentId);
    return [note ? `Credit note ${documentNumber(note)}` : CREDIT_NAMES[kind], -totalCents];
  });
  const returned: AmountRow[] = refundedCents > 0 ? [["Returned to you", refundedCents]] : [];
  return { rows: [...payments, ...credits, ...returned], outstandingCents: order.outstandingCents };
}

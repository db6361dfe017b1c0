import type { Refund } from "~/platform/db/client.server";
import { prorate, sum } from "../basics/numbers";
import { type Books, figuresOf, taxOutstanding } from "../orders/books";
import {
  keepingDeposits,
  lineLeft,
  partLeft,
  partOf,
  type Shares,
  sharesLeft,
  totalOf,
  withCredit,
} from "../orders/shares";

export interface Crediting {
  /** Null if it only returns money that was due back. */
  shares: Shares | null;
  taxCents: number;
}

/**
 * A refund first returns what the client has overpaid, or been credited. The rest is credited, so
 * that it leaves nothing more to pay. `order` is as it stands before the refund.
 */
export function creditingOf(order: Books, refund: Refund, at: Date): Crediting {
  const payments = order.payments.map((payment) => {
    const others = payment.refunds.filter(({ id }) => id !== refund.id);
    return payment.id === refund.paymentId
      ? { ...payment, refunds: [...others, { ...refund, appliedAt: at }] }
      : payment;
  });
  const cents =
    figuresOf({ ...order, payments }).outstandingCents - Math.max(0, order.outstandingCents);
  const dueBack = Math.max(0, -order.outstandingCents);
  const taxDueBack = prorate(
    -taxOutstanding(order),
    Math.min(refund.amountCents, dueBack),
    dueBack,
  );
  if (cents <= 0) return { shares: null, taxCents: taxDueBack };

  const line = refund.lineId ? lineLeft(order, refund.lineId) : null;
  const fitsLine = line && totalOf(line) >= cents && cents < totalOf(sharesLeft(order));
  const part = fitsLine ? partOf(line, cents) : partLeft(order, cents);
  // The client keeps discounted hours, and the deposit has still paid for them.
  const shares = refund.kind === "discount" ? keepingDeposits(order, part) : part;
  return { shares, taxCents: taxDueBack + sum(shares.taxPartCents) };
}

/** The books as a refund would leave them, as far as their minutes go. */
export function booksAfter(order: Books, refund: Refund): Books {
  const { shares } = creditingOf(order, refund, refund.createdAt);
  return shares ? withCredit(order, refund.kind, shares) : order;
}

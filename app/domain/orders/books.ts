/** An order's money: total = paid − refunded + credited + outstanding. */
import type {
  Credit,
  Order,
  OrderLine,
  Payment,
  Refund,
  TaxCorrection,
} from "~/platform/db/client.server";
import { sum } from "../basics/numbers";
import type { Taxes } from "../tax/compute";

export type PaymentWithRefunds = Payment & { refunds: Refund[] };

type BookedPayment = PaymentWithRefunds & { taxCorrections: TaxCorrection[] };

/** An order with its lines in their order, and its payments and credits oldest first. */
export type Books = Order & {
  lines: OrderLine[];
  payments: BookedPayment[];
  credits: Credit[];
};

export interface Figures {
  paidCents: number;
  refundedCents: number;
  creditedCents: number;
  /** Below zero, money is due back to the client. */
  outstandingCents: number;
}

export function taxesOf(order: Pick<Order, "taxes">): Taxes | null {
  return order.taxes as Taxes | null;
}

/** Without those that were undone, or that arrived when they could not be applied. */
export function paymentsApplied({ payments }: Pick<Books, "payments">): BookedPayment[] {
  return payments.filter(({ settlesOrder }) => settlesOrder);
}

export function creditsInForce({ credits }: Pick<Books, "credits">): Credit[] {
  return credits.filter(({ reversedAt }) => !reversedAt);
}

export function refundsApplied({ refunds }: PaymentWithRefunds): Refund[] {
  return refunds.filter(({ appliedAt, reversedAt }) => appliedAt && !reversedAt);
}

/** A chargeback on top of a refund can exceed the payment. That loss is no debt of the client's. */
function returnedOf(payment: PaymentWithRefunds): number {
  return Math.min(
    payment.amountCents,
    sum(refundsApplied(payment).map(({ amountCents }) => amountCents)),
  );
}

export function figuresOf(order: Pick<Books, "priceCents" | "payments" | "credits">): Figures {
  const payments = paymentsApplied(order);
  const paidCents = sum(payments.map(({ amountCents }) => amountCents));
  const refundedCents = sum(payments.map(returnedOf));
  const creditedCents = sum(creditsInForce(order).map(({ totalCents }) => totalCents));
  const outstandingCents = order.priceCents - paidCents + refundedCents - creditedCents;
  return { paidCents, refundedCents, creditedCents, outstandingCents };
}

/** What the agency has been paid for it and has not returned. */
export function keptCents(order: Books): number {
  const { paidCents, refundedCents } = figuresOf(order);
  return paidCents - refundedCents;
}

/** The tax within what is outstanding. */
export function taxOutstanding(order: Books): number {
  const taxIn = (rows: { taxCents: number }[]): number => sum(rows.map(({ taxCents }) => taxCents));
  const payments = paymentsApplied(order);
  return (
    order.taxCents -
    taxIn(payments) -
    taxIn(payments.flatMap(({ taxCorrections }) => taxCorrections)) +
    taxIn(payments.flatMap(refundsApplied)) -
    taxIn(creditsInForce(order))
  );
}

export function isCreditedInFull(order: Pick<Books, "priceCents" | "credits">): boolean {
  const credits = creditsInForce(order);
  return credits.length > 0 && sum(credits.map(({ totalCents }) => totalCents)) >= order.priceCents;
}

/** All that has happened to an order's money, as dated movements. Later events never alter earlier ones. */
import type { CreditKind, RefundKind } from "~/platform/db/client.server";
import { sum } from "../../../basics/numbers";
import { clientAt, type OrderOwners } from "../../../orders/former-clients";
import type { Shares } from "../../../orders/shares";
import type { Taxes } from "../../../tax/compute";
import { type Entry, oldestFirst } from "./kinds";

interface Money {
  amountCents: number;
  taxCents: number;
}

interface PastRefund extends Money {
  id: string;
  kind: RefundKind;
  appliedAt: string;
  reversedAt: string | null;
}

interface PastPayment extends Money {
  receivedAt: string;
  matchedAt: string | null;
  undoneAt: string | null;
  refunds: PastRefund[];
  taxCorrections: { taxCents: number; createdAt: string }[];
}

interface PastCredit extends Shares {
  id: string;
  kind: CreditKind;
  totalCents: number;
  documentId: string | null;
  createdAt: string;
  reversedAt: string | null;
}

export interface OrderHistory extends OrderOwners {
  id: string;
  priceCents: number;
  taxes: Taxes | null;
  lines: { taxRateId: string | null; netCents: number }[];
  /** Its invoice and receipts, oldest first. */
  sales: { id: string; kind: "invoice" | "receipt"; issuedAt: string; dueOn: string | null }[];
  payments: PastPayment[];
  credits: PastCredit[];
}

interface Change extends Pick<Entry, "kind" | "at" | "documentId"> {
  /** What it adds to the order's balance. */
  cents: number;
  /** What it adds to the sale. */
  sold?: Shares;
  /** The money that came in, or below zero went out, as revenue counts it. */
  money?: Money;
  /** The refund that it applies or reverses. */
  refundId?: string;
}

export interface Movement extends Change {
  orderId: string;
  clientId: string;
}

export function negated(cents: number[]): number[] {
  return cents.map((value) => 0 - value);
}

function withdrawn({ lineCents, taxPartCents }: Shares): Shares {
  return { lineCents: negated(lineCents), taxPartCents: negated(taxPartCents) };
}

export function wholeSale({ lines, taxes }: OrderHistory): Shares {
  return {
    lineCents: lines.map(({ netCents }) => netCents),
    taxPartCents: taxes?.parts.map(({ taxCents }) => taxCents) ?? [],
  };
}

/** A purchase without an invoice is sold by its receipt. If its payment is undone, an invoice takes over. */
function saleChanges(order: OrderHistory): Change[] {
  const [first] = order.sales;
  if (!first) return [];
  const sold = wholeSale(order);
  const saleBy = ({ id, kind, issuedAt }: typeof first): Change => ({
    ...{ kind, at: Date.parse(issuedAt), documentId: id },
    ...{ cents: order.priceCents, sold },
  });
  const invoice = order.sales.find(({ kind }) => kind === "invoice");
  if (!invoice || invoice === first) return [saleBy(first)];
  const replaced: Change = {
    ...{ kind: "receipt_replaced", at: Date.parse(invoice.issuedAt), documentId: first.id },
    ...{ cents: 0 - order.priceCents, sold: withdrawn(sold) },
  };
  return [saleBy(first), replaced, saleBy(invoice)];
}

function paymentChanges(payment: PastPayment): Change[] {
  const { amountCents, taxCents, matchedAt, undoneAt } = payment;
  const paid = { at: Date.parse(matchedAt ?? payment.receivedAt), cents: 0 - amountCents };
  if (!undoneAt) {
    return [{ ...paid, kind: matchedAt ? "matched" : "payment", money: { amountCents, taxCents } }];
  }
  return [
    { ...paid, kind: "mistake" },
    { kind: "undoing", at: Date.parse(undoneAt), cents: amountCents },
  ];
}

function creditChanges(credit: PastCredit): Change[] {
  const { totalCents, documentId, reversedAt } = credit;
  const made: Change = {
    kind: credit.kind === "write_off" ? "write_off" : "credit",
    ...{ at: Date.parse(credit.createdAt), documentId },
    ...{ cents: 0 - totalCents, sold: withdrawn(credit) },
  };
  if (!reversedAt) return [made];
  const at = Date.parse(reversedAt);
  return [made, { kind: "credit_reversed", at, documentId, cents: totalCents, sold: credit }];
}

function refundSteps(refund: PastRefund): (Omit<Change, "cents"> & { money: Money })[] {
  const { id: refundId, amountCents, taxCents, reversedAt } = refund;
  const isDispute = refund.kind === "lost_dispute";
  const applied = {
    kind: isDispute ? "chargeback" : "refund",
    ...{ refundId, at: Date.parse(refund.appliedAt) },
    money: { amountCents: 0 - amountCents, taxCents: 0 - taxCents },
  } as const;
  if (!reversedAt) return [applied];
  const kind = isDispute ? "chargeback_reversed" : "refund_failed";
  return [
    applied,
    { kind, refundId, at: Date.parse(reversedAt), money: { amountCents, taxCents } },
  ];
}

/** A chargeback on top of a refund can exceed the payment. That loss is no debt of the client's. */
function refundChanges({ amountCents, refunds }: PastPayment): Change[] {
  let returned = 0;
  return refunds
    .flatMap(refundSteps)
    .sort(oldestFirst)
    .map((step) => {
      const before = Math.min(amountCents, returned);
      returned -= step.money.amountCents;
      return { ...step, cents: Math.min(amountCents, returned) - before };
    });
}

function taxChanges({ taxCorrections, undoneAt }: PastPayment): Change[] {
  return (undoneAt ? [] : taxCorrections).map(({ taxCents, createdAt }) => ({
    ...{ kind: "adjustment", at: Date.parse(createdAt), cents: 0 },
    money: { amountCents: 0, taxCents },
  }));
}

export function balanceBefore(changes: Change[], instant: number): number {
  return sum(changes.filter(({ at }) => at < instant).map(({ cents }) => cents));
}

/** A merge takes the balance from one client and gives it to the next. */
function mergeMovements(order: OrderHistory, changes: Change[]): Movement[] {
  const formers = order.formerClients ?? [];
  return formers.flatMap(({ clientId, until }, index) => {
    const moved = { kind: "moved", at: Date.parse(until), orderId: order.id } as const;
    const cents = balanceBefore(changes, moved.at);
    if (cents === 0) return [];
    const next = formers[index + 1] ?? order;
    return [
      { ...moved, clientId, cents: 0 - cents },
      { ...moved, clientId: next.clientId, cents },
    ];
  });
}

/** Oldest first. They add up to what is outstanding, and an unfinished checkout has none. */
export function movementsOf(order: OrderHistory): Movement[] {
  const changes = [
    ...saleChanges(order),
    ...order.payments.flatMap(paymentChanges),
    ...order.credits.flatMap(creditChanges),
    ...order.payments.flatMap(refundChanges),
    ...order.payments.flatMap(taxChanges),
  ];
  const owned = changes.map((change) => ({
    ...change,
    orderId: order.id,
    clientId: clientAt(order, change.at),
  }));
  return [...mergeMovements(order, changes), ...owned].sort(oldestFirst);
}

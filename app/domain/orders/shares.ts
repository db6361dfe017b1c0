/** How a credit falls on an order's lines and taxes. */
import type { Credit, CreditKind, OrderLine } from "~/platform/db/client.server";
import { apportion, prorate, sum } from "../basics/numbers";
import { taxOn } from "../tax/compute";
import { type Books, creditsInForce, taxesOf } from "./books";

export interface Shares {
  /** Net of tax, in the order of the lines. A discount's is negative. */
  lineCents: number[];
  /** In the order of the tax's parts. */
  taxPartCents: number[];
}

export function sharesOf(credit: Pick<Credit, "lineCents" | "taxPartCents">): Shares {
  return { lineCents: credit.lineCents as number[], taxPartCents: credit.taxPartCents as number[] };
}

export function totalOf({ lineCents, taxPartCents }: Shares): number {
  return sum(lineCents) + sum(taxPartCents);
}

/** All that has not been credited yet. */
export function sharesLeft(order: Pick<Books, "lines" | "credits" | "taxes">): Shares {
  const taken = creditsInForce(order).map(sharesOf);
  const less = (cents: number, column: keyof Shares, index: number): number =>
    cents - sum(taken.map((shares) => shares[column][index] ?? 0));
  return {
    lineCents: order.lines.map(({ netCents }, index) => less(netCents, "lineCents", index)),
    taxPartCents: (taxesOf(order)?.parts ?? []).map(({ taxCents }, index) =>
      less(taxCents, "taxPartCents", index),
    ),
  };
}

/** So much of some shares, tax included, taken from each in proportion. The last takes the remainder. */
export function partOf(whole: Shares, cents: number): Shares {
  if (cents >= totalOf(whole)) return whole;
  const [netCents = 0, ...taxPartCents] = apportion(cents, [
    sum(whole.lineCents),
    ...whole.taxPartCents,
  ]);
  return { lineCents: apportion(netCents, whole.lineCents), taxPartCents };
}

/** Amounts by line, with nothing for the deduction of a deposit. */
function withoutDeductions(lines: OrderLine[], lineCents: number[]): number[] {
  return lineCents.map((cents, index) => (lines[index]?.isDeduction ? 0 : cents));
}

/** The same total with any deposit still deducted, so that the lines lose only what is given back. */
export function keepingDeposits(order: Books, whole: Shares): Shares {
  const { lines } = order;
  const lineCents = [...whole.lineCents];
  const charged = withoutDeductions(lines, sharesLeft(order).lineCents);
  const deductions = lines.filter(({ isDeduction }) => isDeduction);
  // Within each rate, so that the tax stays as it is.
  for (const rateId of new Set(deductions.map(({ taxRateId }) => taxRateId))) {
    const places = lines
      .filter(({ taxRateId }) => taxRateId === rateId)
      .map(({ position }) => position);
    const weights = places.map((place) => charged[place] ?? 0);
    if (sum(weights) <= 0) continue;
    const shares = apportion(netAtRate(lines, lineCents, rateId), weights);
    for (const [index, place] of places.entries()) lineCents[place] = shares[index] ?? 0;
  }
  return { ...whole, lineCents };
}

/** So much of what is left of an order, tax included. Only all of it frees a deducted deposit. */
export function partLeft(order: Books, cents: number): Shares {
  const left = sharesLeft(order);
  return cents >= totalOf(left) ? left : keepingDeposits(order, partOf(left, cents));
}

/** The sum of the amounts of those lines that have a rate. */
export function netAtRate(lines: OrderLine[], lineCents: number[], rateId: string | null): number {
  return sum(lineCents.filter((_cents, index) => lines[index]?.taxRateId === rateId));
}

/** Net amounts off some lines, with their tax. What finishes a rate takes all that is left of its tax. */
export function sharesOfLines(order: Books, lineCents: number[]): Shares {
  const left = sharesLeft(order);
  const taxPartCents = (taxesOf(order)?.parts ?? []).map(({ rateId, rate }, index) => {
    const taxLeft = left.taxPartCents[index] ?? 0;
    const netCents = netAtRate(order.lines, lineCents, rateId);
    const netAfter = netAtRate(order.lines, left.lineCents, rateId) - netCents;
    if (netAfter === 0) return taxLeft;
    return netAfter > 0 ? Math.min(taxOn(netCents, rate), taxLeft) : taxOn(netCents, rate);
  });
  return { lineCents, taxPartCents };
}

/** What is left of one line, with its tax. */
export function lineLeft(order: Books, lineId: string): Shares {
  const { lineCents } = sharesLeft(order);
  return sharesOfLines(
    order,
    order.lines.map(({ id }, index) => (id === lineId ? (lineCents[index] ?? 0) : 0)),
  );
}

/** What each line is worth once the discounts are spread over the others in proportion. A deposit is none. */
export function worthOfLines(lines: OrderLine[], lineCents: number[]): number[] {
  return apportion(
    Math.max(0, sum(withoutDeductions(lines, lineCents))),
    lineCents.map((cents) => Math.max(0, cents)),
  );
}

/** What the client is still charged for one line, with its tax and its share of any discount. */
export function chargedFor(order: Books, lineId: string): number {
  const left = sharesLeft(order);
  const index = order.lines.findIndex(({ id }) => id === lineId);
  const worth = worthOfLines(order.lines, left.lineCents)[index] ?? 0;
  const cents = prorate(totalOf(lineLeft(order, lineId)), worth, left.lineCents[index] ?? 0);
  return Math.min(cents, totalOf(left));
}

/** The books with one more credit, to tell beforehand what it would do to their minutes. */
export function withCredit(order: Books, kind: CreditKind, shares: Shares): Books {
  const figures = { ...shares, taxCents: sum(shares.taxPartCents), totalCents: totalOf(shares) };
  const unsaved = { id: "", refundId: null, freedWork: null, documentId: null, reversedAt: null };
  const credit = { ...figures, ...unsaved, kind, orderId: order.id, createdAt: order.createdAt };
  return { ...order, credits: [...order.credits, credit] };
}

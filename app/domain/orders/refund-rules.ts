import type { Credit, CreditKind, Dispute, OrderLine, Refund } from "~/platform/db/client.server";
import { formatInstant, formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";
import { type Books, creditsInForce } from "./books";
import { sharesOf } from "./shares";

type RefundFigures = Pick<Refund, "kind" | "status" | "amountCents">;

export interface RefundedPayment {
  amountCents: number;
  refunds: RefundFigures[];
}

export const UNCONFIRMED_REFUND =
  "Stripe has not confirmed the refund yet. It is saved and will be sent again automatically.";

/** The reason given for a refund that was not asked for here. */
export const MADE_IN_STRIPE = "Made in Stripe";

const VERBS: Record<CreditKind, string> = {
  refund: "Refunded",
  discount: "Discounted",
  lost_dispute: "Charged back",
  correction: "Credited",
  write_off: "Wrote off",
  cancellation: "Cancelled an invoice of",
};

/** "Refunded $75.00" */
export function describeRefund({
  kind,
  amountCents,
}: {
  kind: CreditKind;
  amountCents: number;
}): string {
  return `${VERBS[kind]} ${formatMoney(amountCents)}`;
}

/** "the 30-minute session on Mar 12, 2027, 9:00 AM EST" */
export function describeBooking(
  { minutes, startsAt }: { minutes: number; startsAt: string | null },
  timeZone: string,
): string {
  const when = startsAt ? `on ${formatInstant(startsAt, timeZone)}` : "that has no time yet";
  return `the ${minutes}-minute session ${when}`;
}

function totalCents(refunds: RefundFigures[]): number {
  return sum(refunds.map(({ amountCents }) => amountCents));
}

/** Whether Stripe has accepted it, or it was made outside Stripe, and it has not failed since. */
export function isStanding(refund: Pick<Refund, "status">): boolean {
  return refund.status === "pending" || refund.status === "succeeded";
}

/** Stripe refunds a payment during a bank's inquiry, but not once it is charged back. */
export function blocksRefunds({ status, isInquiry }: Dispute): boolean {
  return status === "open" && !isInquiry;
}

export function refundedCents({ refunds }: Pick<RefundedPayment, "refunds">): number {
  return totalCents(refunds.filter(isStanding));
}

/** Unconfirmed refunds count too, so that no cent is promised twice. */
export function refundableCents({ amountCents, refunds }: RefundedPayment): number {
  const promised = totalCents(refunds.filter((refund) => refund.status !== "failed"));
  return Math.max(0, amountCents - promised);
}

/** The credits in force, less any discounts since the last of them, which take no minutes. */
export function creditsThatTake(order: Pick<Books, "credits">): Credit[] {
  const credits = creditsInForce(order);
  return credits.slice(0, credits.findLastIndex(({ kind }) => kind !== "discount") + 1);
}

/**
 * The minutes that a line's credits take back in all. Working from the running total means that
 * rounding never adds up: many small refunds remove what one large one would.
 */
function minutesRefunded(
  line: Pick<OrderLine, "minutes" | "netCents">,
  credited: { takenCents: number; discountedCents: number },
): number {
  const price = line.netCents - credited.discountedCents;
  if (credited.takenCents === 0) return 0;
  if (credited.takenCents >= price) return line.minutes;
  return Math.floor((line.minutes * credited.takenCents) / price);
}

/** Whether the client may use the hours that an order sells. */
export function grantsHours({ status, isOnTerms }: Books): boolean {
  return status === "paid" || (status === "open" && isOnTerms);
}

/** The minutes of a line that are not the client's: those credited, or all while it is unpaid. */
export function minutesForfeited(order: Books, line: OrderLine): number {
  const credits = creditsThatTake(order);
  const isAllCredited =
    credits.length > 0 && sum(credits.map((credit) => credit.totalCents)) >= order.priceCents;
  if (isAllCredited || !grantsHours(order)) return line.minutes;
  const share = (some: Credit[]): number =>
    sum(some.map((credit) => sharesOf(credit).lineCents[line.position] ?? 0));
  const discountedCents = share(credits.filter(({ kind }) => kind === "discount"));
  return minutesRefunded(line, { takenCents: share(credits) - discountedCents, discountedCents });
}

/** The minutes that become the client's when a credit closes an order whose hours awaited payment. */
export function minutesOpened(before: Books, after: Books): number {
  if (grantsHours(before)) return 0;
  const sold = after.lines.filter(({ kind }) => kind === "hours");
  return sum(sold.map((line) => line.minutes - minutesForfeited(after, line)));
}

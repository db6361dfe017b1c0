import type { Dispute, Refund } from "~/platform/db/client.server";
import { formatInstant, formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";

type RefundFigures = Pick<Refund, "kind" | "status" | "amountCents">;

export interface RefundedPayment {
  amountCents: number;
  refunds: RefundFigures[];
}

export const UNCONFIRMED_REFUND =
  "Stripe has not confirmed the refund yet. It is saved and will be sent again automatically.";

/** The reason given for a refund that was not asked for here. */
export const MADE_IN_STRIPE = "Made in Stripe";

const VERBS: Record<Refund["kind"], string> = {
  refund: "Refunded",
  discount: "Discounted",
  lost_dispute: "Charged back",
};

/** "Refunded $75.00" */
export function describeRefund({ kind, amountCents }: RefundFigures): string {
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

/** The minutes that a payment's refunds have taken so far. */
export function totalRemoved({ refunds }: { refunds: Pick<Refund, "minutesRemoved">[] }): number {
  return sum(refunds.map(({ minutesRemoved }) => minutesRemoved));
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

/**
 * The minutes that a payment's refunds take back in all. Working from the running total means
 * that rounding never adds up: many small refunds remove what one large one would.
 */
export function minutesRefunded(minutesBought: number, payment: RefundedPayment): number {
  const standing = payment.refunds.filter(isStanding);
  const discounted = totalCents(standing.filter((refund) => refund.kind === "discount"));
  const refunded = totalCents(standing) - discounted;
  const price = payment.amountCents - discounted;
  if (refunded === 0) return 0;
  if (refunded >= price) return minutesBought;
  return Math.floor((minutesBought * refunded) / price);
}

/** Which invoices are charged to a saved card, and when. The job, the mails and the pages all ask here. */
import type { Order, Prisma, SavedCard, Tx } from "~/platform/db/client.server";
import { isStripeConfigured, usesTestKey } from "~/platform/stripe.server";
import { formatDate, formatMoney } from "../basics/format";
import { stripeMaximum, stripeMinimum } from "../basics/stripe-amounts";
import { businessDate } from "../settings/books.server";
import { cardName } from "./card-name";
import { OWED } from "./open-orders.server";

export const CARD_CHARGE = {
  paymentMethodId: { not: null },
} satisfies Prisma.PaymentAttemptWhereInput;

/** A charge whose outcome Stripe has yet to tell. */
export const UNDECIDED_CHARGE = { ...CARD_CHARGE, status: "creating" } as const;

const DECLINED_CHARGE = { ...CARD_CHARGE, status: "failed" } as const;

/** A card that was saved with keys of the other mode counts as none, until those keys return. */
export async function usableCard(reader: Tx, clientId: string): Promise<SavedCard | null> {
  if (!isStripeConfigured()) return null;
  return reader.savedCard.findUnique({ where: { clientId, livemode: !usesTestKey() } });
}

/** Stripe is paid once for an invoice. What is owed after that is for people to sort out. */
export function chargeableInvoices(): Prisma.OrderWhereInput {
  return {
    ...OWED,
    isTest: false,
    outstandingCents: { gte: stripeMinimum(), lte: stripeMaximum() },
    payments: { none: { method: "stripe" } },
    AND: { attempts: { none: { status: "paid" } } },
  };
}

/** It takes Stripe's keys to charge them, which the caller checks. */
export function cardPaidInvoices(): Prisma.OrderWhereInput {
  return {
    ...chargeableInvoices(),
    retainer: { method: "stripe" },
    client: { savedCard: { livemode: !usesTestKey() } },
  };
}

/** Those to mail again if the card is not to pay them. A charge that is under way brings a mail of its own. */
export function invoicesAwaitingCard(
  reader: Tx,
  of: { clientId: string } | { retainerId: string },
): Promise<Order[]> {
  return reader.order.findMany({
    where: { ...of, AND: cardPaidInvoices(), attempts: { none: UNDECIDED_CHARGE } },
  });
}

/** Leaves out the invoices that nobody has been asked to pay, since the card has yet to be tried. */
export function exceptUntriedCards(): Prisma.OrderWhereInput {
  if (!isStripeConfigured()) return {};
  const untried = { AND: [cardPaidInvoices(), { attempts: { none: DECLINED_CHARGE } }] };
  return { OR: [{ retainerId: null }, { NOT: untried }] };
}

export type CardPlan = { card: SavedCard } & (
  | { step: "charge" }
  | { step: "retry"; retryAt: Date; declinedAt: Date }
  | { step: "stopped" }
);

/** Null for an invoice that is not card-paid. A new card starts afresh. */
export async function cardPlanOf(reader: Tx, order: Order): Promise<CardPlan | null> {
  const card = order.retainerId ? await usableCard(reader, order.clientId) : null;
  if (!card || !(await reader.order.count({ where: { ...cardPaidInvoices(), id: order.id } }))) {
    return null;
  }
  const decline = await reader.paymentAttempt.findFirst({
    where: { orderId: order.id, status: "failed", paymentMethodId: card.paymentMethodId },
    orderBy: { id: "desc" },
  });
  if (!decline) return { card, step: "charge" };
  const { retryAt, createdAt: declinedAt } = decline;
  return retryAt ? { card, step: "retry", retryAt, declinedAt } : { card, step: "stopped" };
}

/** What a client is told of the plan. */
export interface CardNotice {
  /** False while the card is about to pay, so that nobody is asked to. */
  asksToPay: boolean;
  text: string;
}

export async function cardNoticeOf(reader: Tx, order: Order): Promise<CardNotice | null> {
  const plan = await cardPlanOf(reader, order);
  if (!plan) return null;
  const card = `your ${cardName(plan.card)}`;
  if (plan.step === "charge") {
    const text = `We will charge ${formatMoney(order.outstandingCents)} to ${card}. There is nothing that you need to do.`;
    return { asksToPay: false, text };
  }
  const next =
    plan.step === "retry"
      ? `We will try it again on ${formatDate(businessDate(plan.retryAt))}, unless the invoice is paid by then.`
      : "We will not try it again for this invoice.";
  return { asksToPay: true, text: `We could not charge ${card}. ${next}` };
}

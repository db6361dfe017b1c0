import { db, type PaymentAttempt } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { formatDate } from "../basics/format";
import { cardName } from "../orders/card-name";
import { CARD_CHARGE, type CardPlan, cardPlanOf } from "../orders/card-plan.server";
import { declineReason } from "../payments/declines";
import { businessDate } from "../settings/books.server";

const MAX_SHOWN = 20;

export interface ShownCharge {
  id: string;
  at: string;
  card: string;
  amountCents: number;
  outcome: string;
}

/** What the saved card has done for an invoice and will do next, for staff. */
export interface CardCharges {
  next: string | null;
  /** The latest first. */
  charges: ShownCharge[];
}

function outcomeOf({ status, declineCode }: PaymentAttempt): string {
  if (status === "paid") return "Paid";
  if (declineCode) return `Declined: ${declineReason(declineCode)}`;
  return status === "creating"
    ? "Waiting for Stripe's answer"
    : "Not charged: Stripe did not take the request";
}

function nextStep(plan: CardPlan): string {
  const card = `The client's ${cardName(plan.card)}`;
  if (plan.step === "charge") return `${card} will be charged, unless a payment is under way.`;
  return plan.step === "retry"
    ? `${card} will be tried again on ${formatDate(businessDate(plan.retryAt))}.`
    : `${card} will not be tried again. They can pay by the invoice's link, or save another card.`;
}

/** Null for an order that no saved card has to do with. */
export async function cardChargesOf(
  actor: Principal,
  orderId: string,
): Promise<CardCharges | null> {
  authorize(actor, "payments.manage");
  const order = await db.order.findUnique({
    where: { id: orderId, retainerId: { not: null } },
    include: { attempts: { where: CARD_CHARGE, orderBy: { id: "desc" }, take: MAX_SHOWN } },
  });
  if (!order) return null;
  const plan = await cardPlanOf(db, order);
  if (!plan && order.attempts.length === 0) return null;
  return {
    next: plan && nextStep(plan),
    charges: order.attempts.map((attempt) => ({
      id: attempt.id,
      at: attempt.createdAt.toISOString(),
      card: attempt.cardName ?? "",
      amountCents: attempt.amountCents ?? 0,
      outcome: outcomeOf(attempt),
    })),
  };
}

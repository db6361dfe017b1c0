import type Stripe from "stripe";
import { DAY_MS, now, SECOND_MS } from "~/platform/clock";
import {
  type Dispute,
  type DisputeStatus,
  type Payment,
  type Refund,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { stripeClient, stripeId } from "~/platform/stripe.server";
import { STRIPE } from "../access/principal";
import { clearFlag, raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";
import { fromStripeAmount } from "../basics/stripe-amounts";
import { adminOrderPath } from "../orders/paths";
import { isStanding, MADE_IN_STRIPE, refundedCents } from "../orders/refund-rules";
import { freezeOrThaw } from "../receivables/lots.server";
import { applyRefund, undoRefund } from "./effects.server";
import { mailDisputeOpened } from "./mails.server";

/** Readings of Stripe can commit out of order. A lost dispute can still be won on appeal. */
const PROGRESS: Record<DisputeStatus, number> = { open: 0, lost: 1, won: 2, prevented: 3 };

type DisputedPayment = Payment & { refunds: Refund[] };

export function disputeStatusOf({ status }: Stripe.Dispute): DisputeStatus {
  if (status === "lost") return "lost";
  if (status === "prevented") return "prevented";
  return ["won", "warning_closed"].includes(status) ? "won" : "open";
}

function centsIn({ amount, currency }: Stripe.Dispute): number {
  return fromStripeAmount(amount, currency);
}

function isInquiry({ status }: Stripe.Dispute): boolean {
  return status.startsWith("warning_");
}

/**
 * What the buyer got back through the dispute itself. A prevented one was either blocked, or
 * resolved by returning the money, which Stripe may report as a withdrawal, a refund or both.
 */
function centsLost(reported: Stripe.Dispute, payment: DisputedPayment): number {
  if (reported.status === "lost") return centsIn(reported);
  const balanceChange = sum(reported.balance_transactions.map(({ amount }) => amount));
  const wasWithdrawn = reported.status === "prevented" && balanceChange < 0;
  const isAlsoRefund = payment.refunds.some(
    (refund) =>
      isStanding(refund) &&
      refund.reason === MADE_IN_STRIPE &&
      refund.amountCents === centsIn(reported) &&
      refund.createdAt.getTime() > reported.created * SECOND_MS - DAY_MS,
  );
  return wasWithdrawn && !isAlsoRefund ? centsIn(reported) : 0;
}

export function disputeFlag(dispute: { id: string }): string {
  return `dispute:${dispute.id}`;
}

function flagDispute(tx: Tx, payment: Payment, id: string, message: string): Promise<void> {
  const path = adminOrderPath(payment.orderId);
  return raiseFlag(tx, { key: disputeFlag({ id }), topic: "payment", message, path });
}

async function alertAdmin(tx: Tx, payment: Payment, dispute: Dispute): Promise<void> {
  const amount = formatMoney(dispute.amountCents, payment.currency);
  const message = dispute.isInquiry
    ? `The bank is asking about a payment of ${amount}. Answer the inquiry in Stripe, or refund the payment.`
    : `A payment of ${amount} is disputed. Answer the dispute in Stripe.`;
  await flagDispute(tx, payment, dispute.id, message);
  await mailDisputeOpened(tx, payment, dispute);
}

/** Money lost counts as a refund, filed under the dispute's id. */
async function recordLoss(
  tx: Tx,
  payment: DisputedPayment,
  reported: Stripe.Dispute,
): Promise<void> {
  const { id: stripeRefundId } = reported;
  const loss = payment.refunds.find((refund) => refund.stripeRefundId === stripeRefundId);
  const amountCents = centsLost(reported, payment);
  if (!loss && amountCents > 0) {
    const lost = { kind: "lost_dispute", status: "succeeded", createdAt: now() } as const;
    const data = { ...lost, stripeRefundId, paymentId: payment.id, amountCents };
    await applyRefund(tx, STRIPE, await tx.refund.create({ data }));
  } else if (
    loss &&
    isStanding(loss) &&
    amountCents === 0 &&
    disputeStatusOf(reported) !== "open"
  ) {
    const where = { stripeRefundId };
    await undoRefund(tx, STRIPE, await tx.refund.update({ where, data: { status: "failed" } }));
  }
}

/** A resolution always returns the money, so one that shows in no refund needs a person. */
async function checkResolution(tx: Tx, payment: Payment, reported: Stripe.Dispute): Promise<void> {
  if (reported.payment_method_details?.card?.case_type !== "resolution") return;
  const refunds = await tx.refund.findMany({ where: { paymentId: payment.id } });
  if (refundedCents({ refunds }) >= centsIn(reported)) return clearFlag(tx, disputeFlag(reported));
  const message = `A dispute over ${formatMoney(centsIn(reported), payment.currency)} was resolved by refunding the buyer, but Stripe shows no money leaving yet. It comes off the books when it does.`;
  await flagDispute(tx, payment, reported.id, message);
}

async function saveDispute(tx: Tx, payment: Payment, reported: Stripe.Dispute): Promise<Dispute> {
  const { id, reason } = reported;
  const status = disputeStatusOf(reported);
  const state = {
    status,
    isInquiry: isInquiry(reported),
    amountCents: centsIn(reported),
    closedAt: status === "open" ? null : now(),
  };
  const dispute = await tx.dispute.upsert({
    where: { id },
    create: { ...state, id, paymentId: payment.id, reason, openedAt: now() },
    update: state,
  });
  if (payment.orderId) await freezeOrThaw(tx, payment.orderId);
  await clearFlag(tx, disputeFlag(dispute));
  if (status === "open") await alertAdmin(tx, payment, dispute);
  return dispute;
}

export async function recordDispute(tx: Tx, reported: Stripe.Dispute): Promise<void> {
  const payment = await tx.payment.findUnique({
    where: { paymentIntentId: stripeId(reported.payment_intent) ?? "" },
    include: { refunds: true, order: { select: { clientId: true } } },
  });
  const status = disputeStatusOf(reported);
  const before = await tx.dispute.findUnique({ where: { id: reported.id } });
  if (!payment || (before && PROGRESS[status] < PROGRESS[before.status])) return;

  const hasEscalated = status === "open" && before?.isInquiry !== isInquiry(reported);
  if (status !== before?.status || hasEscalated) {
    const dispute = await saveDispute(tx, payment, reported);
    await recordAudit(tx, {
      actor: STRIPE,
      action: `dispute.${status === "open" ? "opened" : status}`,
      summary: `A dispute over ${formatMoney(dispute.amountCents, payment.currency)} is ${status}`,
      clientId: payment.order?.clientId,
      subjectId: dispute.id,
    });
  }
  // Each time, since the money can move after the status has.
  await recordLoss(tx, payment, reported);
  if (status === "prevented") await checkResolution(tx, payment, reported);
}

/** Brings the books in line with the disputes that match a filter. Safe to repeat, in any order. */
export async function syncDisputes(filter: Stripe.DisputeListParams): Promise<void> {
  const stripe = await stripeClient();
  for await (const dispute of stripe.v1.disputes.list({ ...filter, limit: 100 })) {
    await transact((tx) => recordDispute(tx, dispute));
  }
}

import type Stripe from "stripe";
import { now } from "~/platform/clock";
import {
  type Dispute,
  type DisputeStatus,
  type Payment,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { stripeClient, stripeId } from "~/platform/stripe.server";
import { STRIPE } from "../actor";
import { clearFlag, raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../format";
import { adminOrderPath } from "../orders/documents";
import { applyRefund, undoRefund } from "./effects.server";
import { mailDisputeOpened } from "./mails.server";

/** Readings of Stripe can commit out of order. A lost dispute can still be won on appeal. */
const PROGRESS: Record<DisputeStatus, number> = { open: 0, lost: 1, won: 2 };

function statusOf({ status }: Stripe.Dispute): DisputeStatus {
  if (status === "lost") return "lost";
  return ["won", "warning_closed", "prevented"].includes(status) ? "won" : "open";
}

/** A lot is frozen for as long as any dispute of its payment is open. */
async function freezeOrThaw(tx: Tx, payment: Payment): Promise<void> {
  if (!payment.settlesOrder || !payment.orderId) return;
  const open = await tx.dispute.findFirst({ where: { paymentId: payment.id, status: "open" } });
  await tx.lot.updateMany({
    where: { orderId: payment.orderId },
    data: { frozenAt: open?.openedAt ?? null },
  });
}

async function alertAdmin(tx: Tx, payment: Payment, dispute: Dispute): Promise<void> {
  await raiseFlag(tx, {
    key: `dispute:${dispute.id}`,
    topic: "payment",
    message: `A payment of ${formatMoney(dispute.amountCents)} is disputed. Answer the dispute in Stripe.`,
    path: adminOrderPath(payment.orderId),
  });
  await mailDisputeOpened(tx, payment, dispute);
}

/** A lost dispute counts as a refund, filed under the dispute's id. */
async function settleDispute(tx: Tx, dispute: Dispute): Promise<void> {
  const { id: stripeRefundId, paymentId, amountCents } = dispute;
  await clearFlag(tx, `dispute:${dispute.id}`);
  if (dispute.status === "lost") {
    const loss = { kind: "lost_dispute", status: "succeeded", createdAt: now() } as const;
    const data = { ...loss, stripeRefundId, paymentId, amountCents };
    await applyRefund(tx, STRIPE, await tx.refund.create({ data }));
  } else if (await tx.refund.findUnique({ where: { stripeRefundId } })) {
    const loss = await tx.refund.update({ where: { stripeRefundId }, data: { status: "failed" } });
    await undoRefund(tx, STRIPE, loss);
  }
}

async function recordDispute(tx: Tx, reported: Stripe.Dispute): Promise<void> {
  const payment = await tx.payment.findUnique({
    where: { paymentIntentId: stripeId(reported.payment_intent) ?? "" },
    include: { order: { select: { userId: true } } },
  });
  const { id, reason } = reported;
  const status = statusOf(reported);
  const before = await tx.dispute.findUnique({ where: { id } });
  if (!payment || (before && PROGRESS[status] <= PROGRESS[before.status])) return;

  const state = {
    status,
    amountCents: reported.amount,
    closedAt: status === "open" ? null : now(),
  };
  const dispute = await tx.dispute.upsert({
    where: { id },
    create: { ...state, id, paymentId: payment.id, reason, openedAt: now() },
    update: state,
  });
  await freezeOrThaw(tx, payment);
  await (status === "open" ? alertAdmin(tx, payment, dispute) : settleDispute(tx, dispute));
  await recordAudit(tx, {
    actor: STRIPE,
    action: `dispute.${status === "open" ? "opened" : status}`,
    summary: `A dispute over ${formatMoney(dispute.amountCents)} is ${status}`,
    userId: payment.order?.userId,
    subjectId: id,
  });
}

/** Brings the books in line with the disputes that match a filter. Safe to repeat, in any order. */
export async function syncDisputes(filter: Stripe.DisputeListParams): Promise<void> {
  const stripe = await stripeClient();
  for await (const dispute of stripe.v1.disputes.list({ ...filter, limit: 100 })) {
    await transact((tx) => recordDispute(tx, dispute));
  }
}

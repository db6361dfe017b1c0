import type { Dispute, Payment, Refund, StripeFee } from "~/platform/db/client.server";
import { formatHours } from "../basics/format";
import type { PaymentWithRefunds } from "../orders/books";
import { REFUND_NAMES } from "../orders/labels";
import { blocksRefunds, refundableCents } from "../orders/refund-rules";

/** A refund or a dispute in a payment's history. */
export interface PaymentEvent {
  id: string;
  at: string;
  label: string;
  note: string;
  status: Refund["status"] | Dispute["status"];
  amountCents: number;
}

export type PaymentFee = Omit<StripeFee, "paymentId" | "readAt">;

export interface PaymentView extends Pick<
  Payment,
  | "id"
  | "method"
  | "amountCents"
  | "currency"
  | "paymentIntentId"
  | "reference"
  | "settlesOrder"
  | "livemode"
> {
  receivedAt: string;
  undoneAt: string | null;
  obstacleToUndoing: string | null;
  refundableCents: number;
  isDisputed: boolean;
  canRefund: boolean;
  events: PaymentEvent[];
  fees: PaymentFee[];
}

function refundEvent(refund: Refund): PaymentEvent {
  const { id, kind, status, amountCents, reason, minutesRemoved } = refund;
  const removed = minutesRemoved > 0 && `${formatHours(minutesRemoved)} removed`;
  const note = [reason, removed].filter(Boolean).join(" · ");
  const at = refund.createdAt.toISOString();
  return { id, at, label: REFUND_NAMES[kind], note, status, amountCents };
}

function disputeEvent(dispute: Dispute): PaymentEvent {
  const { id, openedAt, reason, status, amountCents } = dispute;
  const label = dispute.isInquiry ? "Inquiry" : "Dispute";
  const note = `Reason: ${reason.replaceAll("_", " ")}`;
  return { id, at: openedAt.toISOString(), label, note, status, amountCents };
}

/** Why a payment cannot be undone, or null if it can. */
export function obstacleToUndoing(payment: PaymentWithRefunds): string | null {
  if (payment.undoneAt) return "This payment has already been undone.";
  if (payment.method === "stripe") return "Stripe took this payment, so it can only be refunded.";
  return payment.refunds.length > 0
    ? "Money from this payment has been refunded, so it cannot be undone."
    : null;
}

export function paymentView(
  payment: Payment & { refunds: Refund[]; disputes: Dispute[]; fees: PaymentFee[] },
): PaymentView {
  const events = [...payment.disputes.map(disputeEvent), ...payment.refunds.map(refundEvent)];
  return {
    id: payment.id,
    method: payment.method,
    amountCents: payment.amountCents,
    currency: payment.currency,
    paymentIntentId: payment.paymentIntentId,
    reference: payment.reference,
    settlesOrder: payment.settlesOrder,
    livemode: payment.livemode,
    receivedAt: payment.receivedAt.toISOString(),
    undoneAt: payment.undoneAt?.toISOString() ?? null,
    obstacleToUndoing: obstacleToUndoing(payment),
    refundableCents: payment.undoneAt ? 0 : refundableCents(payment),
    isDisputed: payment.disputes.some(({ status }) => status === "open"),
    canRefund:
      !payment.undoneAt && refundableCents(payment) > 0 && !payment.disputes.some(blocksRefunds),
    events: events.toSorted((a, b) => a.at.localeCompare(b.at)),
    fees: payment.fees,
  };
}

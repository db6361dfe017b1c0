import type { Dispute, Payment, Refund } from "~/platform/db/client.server";
import { formatHours } from "../basics/format";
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
  refundableCents: number;
  isDisputed: boolean;
  canRefund: boolean;
  events: PaymentEvent[];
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

export function paymentView(
  payment: Payment & { refunds: Refund[]; disputes: Dispute[] },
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
    refundableCents: refundableCents(payment),
    isDisputed: payment.disputes.some(({ status }) => status === "open"),
    canRefund: refundableCents(payment) > 0 && !payment.disputes.some(blocksRefunds),
    events: events.toSorted((a, b) => a.at.localeCompare(b.at)),
  };
}

import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { PaymentEvent, PaymentView } from "~/domain/payments/payment-view";
import { Badge, type Tone } from "../../kit/badge";
import { Card, Facts } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { type Column, Table, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { METHOD_LABELS } from "./order-status";

const STATUSES: Record<PaymentEvent["status"], { label: string; tone: Tone }> = {
  requested: { label: "Waiting for Stripe", tone: "yellow" },
  pending: { label: "Pending", tone: "blue" },
  succeeded: { label: "Completed", tone: "green" },
  failed: { label: "Failed", tone: "red" },
  open: { label: "Open", tone: "orange" },
  won: { label: "Won", tone: "green" },
  lost: { label: "Lost", tone: "red" },
  prevented: { label: "Prevented", tone: "grey" },
};

const EVENT_COLUMNS: Column<PaymentEvent>[] = [
  { header: "What happened", cell: ({ label, note }) => <TwoLines main={label} note={note} /> },
  { header: "Date", cell: ({ at }) => <Time at={at} /> },
  {
    header: "Status",
    cell: ({ status }) => <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>,
  },
  { header: "Amount", kind: "number", cell: ({ amountCents }) => formatMoney(amountCents) },
];

interface PaymentCardProps {
  payment: PaymentView;
  /** A further button, before Refund. */
  action?: ReactNode;
}

/** Money that arrived, with its refunds and disputes. */
export function PaymentCard({ payment, action }: PaymentCardProps): ReactNode {
  const { id, amountCents, currency, refundableCents, paymentIntentId } = payment;
  // Amounts here are read as dollars, so another currency is refunded in Stripe.
  const isDollars = currency === "usd";
  const canRefund = isDollars && payment.canRefund;
  return (
    <Card
      title={`Payment ${isDollars ? `of ${formatMoney(amountCents)}` : `in ${currency.toUpperCase()}`}`}
      description={payment.settlesOrder ? undefined : "It settled no order and granted no minutes."}
      actions={
        <>
          {action}
          {canRefund && <DialogLink to={`refund/${id}`}>Refund</DialogLink>}
        </>
      }
    >
      <div className="grid grid-cols-1 gap-5">
        <Facts
          facts={[
            ["Received", <Time key="received" at={payment.receivedAt} />],
            ["Method", METHOD_LABELS[payment.method]],
            ["Stripe mode", payment.livemode === false && "Test keys: no real money moved"],
            ["Stripe ID", paymentIntentId],
            ["Reference", payment.reference],
            ["Left to refund", isDollars && formatMoney(refundableCents)],
          ]}
        />
        <Table caption="Refunds and disputes" columns={EVENT_COLUMNS} rows={payment.events} />
      </div>
    </Card>
  );
}

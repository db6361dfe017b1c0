import type { ReactNode } from "react";
import { formatDate, formatMoney } from "~/domain/basics/format";
import { siteCurrency } from "~/domain/basics/formats";
import type { PaymentEvent, PaymentFee, PaymentView } from "~/domain/payments/payment-view";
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

function remarkOn({ undoneAt, settlesOrder }: PaymentView): string | undefined {
  if (undoneAt) return "It was recorded by mistake and has been undone, so it counts for nothing.";
  return settlesOrder ? undefined : "It settled no order and granted no minutes.";
}

/** A line for each, such as "$3.20 (€2.90), counted Mar 1, 2027". */
function describeFees({ fees, currency }: PaymentView, kind: PaymentFee["kind"]): string {
  const described = fees
    .filter((fee) => fee.kind === kind)
    .map(({ amountCents, balanceCents, balanceCurrency, countsOn }) => {
      const charged =
        balanceCurrency === currency ? "" : ` (${formatMoney(balanceCents, balanceCurrency)})`;
      return `${formatMoney(amountCents, currency)}${charged}, counted ${formatDate(countsOn)}`;
    });
  return described.join("\n");
}

interface PaymentCardProps {
  payment: PaymentView;
  /** A further button, before Refund. */
  action?: ReactNode;
}

/** Money that arrived, with its refunds and disputes. */
export function PaymentCard({ payment, action }: PaymentCardProps): ReactNode {
  const { id, amountCents, currency, refundableCents, paymentIntentId, undoneAt } = payment;
  // Amounts here are read in the site's currency, so another is refunded in Stripe.
  const isOwnCurrency = currency === siteCurrency();
  const canRefund = isOwnCurrency && payment.canRefund;
  return (
    <Card
      title={`Payment ${isOwnCurrency ? `of ${formatMoney(amountCents)}` : `in ${currency.toUpperCase()}`}`}
      description={remarkOn(payment)}
      actions={
        <>
          {action}
          {!payment.obstacleToUndoing && <DialogLink to={`undo/${id}`}>Undo</DialogLink>}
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
            ["Stripe's fee", describeFees(payment, "payment")],
            ["Dispute fees", describeFees(payment, "dispute")],
            ["Left to refund", isOwnCurrency && !undoneAt && formatMoney(refundableCents)],
            ["Undone", undoneAt && <Time key="undone" at={undoneAt} />],
          ]}
        />
        <Table caption="Refunds and disputes" columns={EVENT_COLUMNS} rows={payment.events} />
      </div>
    </Card>
  );
}

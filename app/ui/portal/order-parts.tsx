import type { ReactNode } from "react";
import { formatDate, formatMoney } from "~/domain/basics/format";
import { siteCurrency } from "~/domain/basics/formats";
import type { Party } from "~/domain/documents/document";
import type { OrderDetail, Transfer } from "~/domain/orders/order-detail.server";
import { payOrderPath } from "~/domain/orders/paths";
import { Card, Facts } from "../kit/card";
import { DialogLink } from "../kit/dialog";
import { ActionButton, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { Section } from "../kit/section";
import { type Column, Table, TwoLines } from "../kit/table";
import { Time } from "../kit/time";
import { OrderBadge } from "./order-badge";
import { orderFigures } from "./order-money";

function headingOf(
  { standing, outstandingCents }: OrderDetail,
  isPurchase: boolean,
): { title: string; description?: string } {
  if (standing === "not completed") {
    return {
      title: "This checkout was not completed",
      description:
        "Nothing was charged, and you owe nothing. Pay now if you still want it, or leave it to close by itself.",
    };
  }
  return {
    title: `${formatMoney(outstandingCents)} to pay`,
    description: isPurchase
      ? "The time is yours to book as soon as the payment arrives."
      : undefined,
  };
}

export function HowToPay({ order }: { order: OrderDetail }): ReactNode {
  if (order.standing === "processing") {
    return (
      <Notice title="Your bank payment is on its way">
        It can take a few days to arrive. Your receipt will be here when it does.
      </Notice>
    );
  }
  if (!order.payment) return null;
  if (order.card && !order.card.asksToPay) {
    return <Notice title="Your saved card pays this invoice">{order.card.text}</Notice>;
  }

  const { canPayOnline, instructions, isPurchase } = order.payment;
  const invoice = order.documents.find(({ kind }) => kind === "invoice");
  const transfer = instructions && (
    <div className="grid grid-cols-1 gap-1">
      {canPayOnline && <h3 className="text-base">Other Ways to Pay</h3>}
      <p className="max-w-prose wrap-anywhere whitespace-pre-line">{instructions}</p>
      {invoice && (
        <p>
          Invoice number: <b className="font-semibold">{invoice.number}</b>
        </p>
      )}
    </div>
  );
  return (
    <Card {...headingOf(order, isPurchase)} className="border-ink">
      <div className="grid grid-cols-1 gap-4">
        {order.card && <Notice tone="yellow">{order.card.text}</Notice>}
        {!canPayOnline && transfer}
        <FormActions>
          {canPayOnline && (
            <ActionButton
              failureTitle="Payment Error"
              failureText="Failed to create payment session. Please try again."
              action={payOrderPath(order.id)}
              variant="primary"
              size="md"
              busyLabel="Processing..."
            >
              Pay Now
            </ActionButton>
          )}
          {order.canCancel && (
            <DialogLink to="cancel" size="md">
              Cancel Order
            </DialogLink>
          )}
        </FormActions>
        {canPayOnline && transfer}
      </div>
    </Card>
  );
}

export function OrderFacts({ order }: { order: OrderDetail }): ReactNode {
  return (
    <Card title="Order">
      <Facts
        facts={[
          ["Status", <OrderBadge key="status" {...order} />],
          ...orderFigures(order),
          [order.isWritten ? "Issued" : "Placed", <Time key="placed" at={order.createdAt} />],
          ["Due", order.dueOn && formatDate(order.dueOn)],
        ]}
      />
    </Card>
  );
}

export function BilledTo({ party }: { party: Party }): ReactNode {
  return (
    <Card title="Billed To">
      <Facts
        facts={[
          ["Name", party.name],
          ["Company", party.company !== party.name && party.company],
          ["Address", party.address],
          ["Email", party.email],
          ["Tax ID", party.taxId],
        ]}
      />
    </Card>
  );
}

function amountOf({ cents, currency }: Transfer): string {
  return currency === siteCurrency() ? formatMoney(cents) : `In ${currency.toUpperCase()}`;
}

const TRANSFER_COLUMNS: Column<Transfer>[] = [
  { header: "What happened", cell: ({ label, note }) => <TwoLines main={label} note={note} /> },
  { header: "Date", cell: ({ at }) => <Time at={at} /> },
  { header: "Amount", kind: "number", cell: amountOf },
];

export function Transfers({ transfers }: { transfers: Transfer[] }): ReactNode {
  if (transfers.length === 0) return null;
  return (
    <Section title="Payments and Refunds">
      <Table caption="Payments and refunds" columns={TRANSFER_COLUMNS} rows={transfers} />
    </Section>
  );
}

import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import type { Party } from "~/domain/documents/document";
import type { OrderDetail, Transfer } from "~/domain/orders/order-detail.server";
import { payOrderPath } from "~/domain/orders/paths";
import { useServiceName } from "../hooks/use-services";
import { Card, Facts } from "../kit/card";
import { DialogLink } from "../kit/dialog";
import { ActionButton, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { Section } from "../kit/section";
import { type Column, Table, TwoLines } from "../kit/table";
import { Time } from "../kit/time";
import { OrderBadge } from "./order-badge";

function headingOf(
  { standing, priceCents }: OrderDetail,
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
    title: `${formatMoney(priceCents)} to pay`,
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

  const { canPayOnline, instructions, isPurchase } = order.payment;
  const invoice = order.documents.find(({ kind }) => kind === "invoice");
  return (
    <Card {...headingOf(order, isPurchase)} className="border-ink">
      <div className="grid grid-cols-1 gap-4">
        {instructions && <p className="max-w-prose whitespace-pre-line">{instructions}</p>}
        {instructions && invoice && (
          <p>
            Invoice number: <b className="font-semibold">{invoice.number}</b>
          </p>
        )}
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
          {isPurchase && (
            <DialogLink to="cancel" size="md">
              Cancel Order
            </DialogLink>
          )}
        </FormActions>
      </div>
    </Card>
  );
}

export function OrderFacts({ order }: { order: OrderDetail }): ReactNode {
  const serviceName = useServiceName();
  return (
    <Card title="Order">
      <Facts
        facts={[
          ["Status", <OrderBadge key="status" {...order} />],
          ["Service", serviceName(order.service)],
          ["Time", formatHours(order.minutes)],
          ["Total", formatMoney(order.priceCents)],
          ["Placed", <Time key="placed" at={order.createdAt} />],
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
          ["Company", party.company],
          ["Address", party.address],
          ["Email", party.email],
          ["Tax ID", party.taxId],
        ]}
      />
    </Card>
  );
}

function amountOf({ cents, currency }: Transfer): string {
  return currency === "usd" ? formatMoney(cents) : `In ${currency.toUpperCase()}`;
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

import { Link } from "@remix-run/react";
import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatHours, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import { adminOrderPath } from "~/domain/orders/paths";
import { describeBooking } from "~/domain/orders/refund-rules";
import type { TestKeyPayment } from "~/domain/reconciliation/test-keys.server";
import { useRoot } from "../../hooks/use-root";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { EmptyState } from "../../kit/empty-state";
import { Checkbox } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";

function orderName({ orderId, productName, clientName }: TestKeyPayment): ReactNode {
  const link = (
    <Link to={adminOrderPath(orderId)} className="link font-semibold">
      {productName ?? "Unmatched payment"}
    </Link>
  );
  return <TwoLines main={link} note={clientName} />;
}

function WhatGoes({ time, paidForWork }: TestKeyPayment): ReactNode {
  const { timeZone } = useRoot();
  if (paidForWork) {
    return <TwoLines main="The finished session" note="If it was real work, bill it anew" />;
  }
  if (!time) return "Nothing";
  const bookings = time.bookings.map((booking) => describeBooking(booking, timeZone));
  return (
    <TwoLines
      main={`${formatHours(time.unspentMinutes)} not yet booked`}
      note={bookings.length > 0 && `and ${bookings.join(", ")}`}
    />
  );
}

const COLUMNS: Column<TestKeyPayment>[] = [
  { header: "Order", cell: orderName },
  { header: "Paid", cell: ({ receivedAt }) => <Time at={receivedAt} as="date" /> },
  { header: "What would go", cell: (payment) => <WhatGoes {...payment} /> },
  { header: "Amount", kind: "number", cell: ({ amountCents }) => formatMoney(amountCents) },
];

export function TestKeyTable({ payments }: { payments: Paged<TestKeyPayment> }): ReactNode {
  return (
    <PagedTable
      caption="Test-key payments"
      columns={COLUMNS}
      list={payments}
      empty={<EmptyState icon={CheckCheck} title="Your books count no test-key payment" />}
    />
  );
}

export function TakeOutCard({ count }: { count: number }): ReactNode {
  return (
    <Card
      title="Take Them Out of the Books"
      description="They become test orders, which count in no total. The hours that they bought are removed, and unfinished sessions on those hours are cancelled. Receipts keep their numbers, marked as not valid for accounting."
    >
      <Form>
        <Checkbox name="confirm" label="I understand that this cannot be undone" />
        <FormActions>
          <Button variant="danger" busyLabel="Taking Out...">
            Take Out {formatCount(count, "Payment")}
          </Button>
        </FormActions>
      </Form>
    </Card>
  );
}

import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { currencySign } from "~/domain/basics/currency";
import { lineField, moneyField, optional } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { dateField } from "~/domain/basics/typed-date";
import { adminOrderPath } from "~/domain/orders/paths";
import type { AdminOrder } from "~/domain/payments/details.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { businessDate } from "~/domain/settings/books.server";
import { NothingToDo } from "~/ui/admin/payments/nothing-to-do";
import { useOrder } from "~/ui/admin/payments/use-order";
import { useSeen } from "~/ui/hooks/use-seen";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { useFormState } from "~/ui/kit/form-state";
import { MoneyField } from "~/ui/kit/money-field";
import { seenField } from "~/web/pages/admin-payments.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const schema = z.object({
  reference: optional(lineField("Reference")),
  amount: optional(moneyField("Amount")),
  date: optional(dateField("Date")),
  seenCents: seenField,
});

function outcome(outstandingCents: number): string {
  if (outstandingCents === 0) return "Order marked as paid.";
  const amount = formatMoney(Math.abs(outstandingCents));
  return outstandingCents > 0
    ? `Payment recorded. ${amount} is outstanding.`
    : `Payment recorded. It is ${amount} more than was owed.`;
}

export const loader = guard("staff:payments.manage", () => json({ today: businessDate() }));

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    schema,
    async ({ amount: amountCents, ...payment }, { actor }) => {
      const orderId = visit.param("orderId");
      const outstandingCents = await markOrderPaid({ actor, orderId, amountCents, ...payment });
      return redirectWithSuccess(adminOrderPath(orderId), outcome(outstandingCents));
    },
    { failureText: "Failed to mark the order paid" },
  ),
);

/** Folded away for a plain purchase, which is nearly always paid in full. */
function AmountAndDate({ order }: { order: AdminOrder }): ReactNode {
  const { today } = useLoaderData<typeof loader>();
  const { values } = useFormState();
  return (
    <details open={order.account.hasBalance || Boolean(values?.amount || values?.date)}>
      <summary className="w-fit py-1 text-sm font-semibold text-brand">
        Another amount or date
      </summary>
      <div className="mt-3 grid grid-cols-1 gap-4">
        <MoneyField
          name="amount"
          label={`Amount (${currencySign()})`}
          hint={`Leave it empty for all that is outstanding, ${formatMoney(order.outstandingCents)}.`}
        />
        <TextField
          name="date"
          type="date"
          max={today}
          label="Date Received"
          hint="Leave it empty for today."
        />
      </div>
    </details>
  );
}

export default function MarkPaid(): ReactNode {
  const order = useOrder();
  const seenCents = useSeen(order.outstandingCents);
  if (order.outstandingCents <= 0) {
    return <NothingToDo title="Mark Paid">Nothing is outstanding on this order.</NothingToDo>;
  }
  return (
    <Dialog
      title="Mark Paid"
      size="sm"
      description="Do this once the money has arrived. When all of it has, the client gets a receipt, and any time that the order buys."
    >
      <Form failureText="Failed to mark the order paid" hidden={{ seenCents }}>
        <TextField
          name="reference"
          label="Reference (optional)"
          hint="Such as a transfer or check number. The client sees it."
        />
        <AmountAndDate order={order} />
        <FormActions>
          <Button busyLabel="Saving...">Mark Paid</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

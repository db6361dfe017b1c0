import type { ReactNode } from "react";
import { formatMoney } from "~/domain/format";
import type { Refundable } from "~/domain/payments/details.server";
import { Button } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";

export function RefundDialog({ payment }: { payment: Refundable }): ReactNode {
  const { method, refundableCents, boughtMinutes } = payment;
  const isThroughStripe = method === "stripe";
  return (
    <Dialog
      title="Refund Payment"
      size="sm"
      description={
        isThroughStripe
          ? "Stripe sends the money back. This cannot be undone."
          : "This only records the refund: send the money back yourself."
      }
    >
      <Form>
        <TextField
          name="amount"
          label="Amount ($)"
          inputMode="decimal"
          autoComplete="off"
          required
          defaultValue={(refundableCents / 100).toFixed(2)}
          hint={`Up to ${formatMoney(refundableCents)}`}
        />
        <TextField name="reason" label="Reason (optional)" hint="The client does not see this." />
        {boughtMinutes && (
          <Notice tone="orange">
            The same share of the minutes leaves the balance: available minutes first, then by
            cancelling future bookings. To leave the minutes, give a discount under Purchased Hours.
          </Notice>
        )}
        <FormActions>
          <Button variant="danger" busyLabel="Refunding...">
            {isThroughStripe ? "Issue Refund" : "Record Refund"}
          </Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

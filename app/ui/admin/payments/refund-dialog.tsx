import type { ReactNode } from "react";
import { amountText, currencySign } from "~/domain/basics/currency";
import { formatMoney } from "~/domain/basics/format";
import type { Refundable } from "~/domain/refunds/refundable.server";
import { useSeen } from "../../hooks/use-seen";
import { Button } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { MoneyField } from "../../kit/money-field";
import { Notice } from "../../kit/notice";
import { EffectOnTime } from "./effect-on-time";
import { NothingToDo } from "./nothing-to-do";

export function RefundDialog({ payment }: { payment: Refundable }): ReactNode {
  const { method, refundableCents, time, outstandingCents } = payment;
  const seenCents = useSeen(outstandingCents);
  const seenRefundableCents = useSeen(refundableCents);
  const returnedCents = payment.amountCents - refundableCents;
  const dueBackCents = Math.max(0, -outstandingCents);
  const isThroughStripe = method === "stripe";
  if (refundableCents === 0) {
    return (
      <NothingToDo title="Refund Payment" back="Close">
        Nothing is left to refund.
      </NothingToDo>
    );
  }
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
      <Form failureText="Failed to refund payment" hidden={{ seenCents, seenRefundableCents }}>
        {returnedCents > 0 && (
          <Notice tone="yellow">
            {formatMoney(returnedCents)} of this payment has already been refunded.
          </Notice>
        )}
        <MoneyField
          name="amount"
          label={`Amount (${currencySign()})`}
          required
          defaultValue={amountText(Math.min(dueBackCents || refundableCents, refundableCents))}
          hint={`Up to ${formatMoney(refundableCents)}`}
        />
        {dueBackCents > 0 && (
          <p className="text-sm">
            {formatMoney(dueBackCents)} is due back to the client. Only what you refund beyond that
            makes a credit note or takes back time.
          </p>
        )}
        {outstandingCents > 0 && (
          <p className="text-sm">
            What you refund is also forgiven, with a credit note: the client will still owe{" "}
            {formatMoney(outstandingCents)}, and no more.
            {!payment.obstacleToUndoing &&
              " If the payment was recorded by mistake, undo it instead."}
          </p>
        )}
        <TextField name="reason" label="Reason (optional)" hint="The client does not see this." />
        <EffectOnTime time={time} change="refund">
          The same share of the minutes leaves the balance. To leave the minutes, give a discount
          under Purchased Hours.
        </EffectOnTime>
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

import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import { describeBooking } from "~/domain/orders/refund-rules";
import type { BookedTime } from "~/domain/refunds/minutes.server";
import type { Refundable } from "~/domain/refunds/refundable.server";
import { useRoot } from "../../hooks/use-root";
import { Button } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { Checkbox, TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";

function EffectOnTime({ time: { unspentMinutes, bookings } }: { time: BookedTime }): ReactNode {
  const { timeZone } = useRoot();
  return (
    <>
      <Notice tone="orange">
        <p>
          The same share of the minutes leaves the balance. To leave the minutes, give a discount
          under Purchased Hours.
        </p>
        {bookings.length > 0 && (
          <>
            <p className="mt-2 font-semibold">
              {unspentMinutes > 0
                ? `A refund that takes more than the ${formatHours(unspentMinutes)} not yet booked`
                : "All of the time is booked, so a refund that takes even a minute"}{" "}
              cancels, as far as needed:
            </p>
            <ol className="list-decimal pl-5">
              {bookings.map((booking) => (
                <li key={booking.id}>{describeBooking(booking, timeZone)}</li>
              ))}
            </ol>
          </>
        )}
      </Notice>
      {bookings.length > 0 && (
        <Checkbox
          name="mayCancel"
          value={bookings.map(({ id }) => id).join(",")}
          label="Cancel these sessions if the refund needs their time"
        />
      )}
    </>
  );
}

export function RefundDialog({ payment }: { payment: Refundable }): ReactNode {
  const { method, refundableCents, time } = payment;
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
      <Form failureText="Failed to refund payment" hidden={{ asksFirst: "on" }}>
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
        {time && <EffectOnTime time={time} />}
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

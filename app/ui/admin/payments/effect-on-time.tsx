import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import { describeBooking } from "~/domain/orders/refund-rules";
import type { BookedTime } from "~/domain/receivables/minutes.server";
import { useRoot } from "../../hooks/use-root";
import { Checkbox } from "../../kit/field";
import { Notice } from "../../kit/notice";

interface EffectOnTimeProps {
  /** Null for an order that has opened no hours. */
  time: BookedTime | null;
  /** Such as "refund". */
  change: string;
  /** Which minutes leave the balance. */
  children: ReactNode;
}

function Bookings({
  time: { unspentMinutes, bookings },
  change,
}: {
  time: BookedTime;
  change: string;
}): ReactNode {
  const { timeZone } = useRoot();
  return (
    <>
      <p className="mt-2 font-semibold">
        {unspentMinutes > 0
          ? `A ${change} that takes more than the ${formatHours(unspentMinutes)} not yet booked`
          : `All of the time is booked, so a ${change} that takes even a minute`}{" "}
        cancels, as far as needed:
      </p>
      <ol className="list-decimal pl-5">
        {bookings.map((booking) => (
          <li key={booking.id}>{describeBooking(booking, timeZone)}</li>
        ))}
      </ol>
    </>
  );
}

/** Says what a change does to an order's hours, and asks before it cancels a session. */
export function EffectOnTime({ time, change, children }: EffectOnTimeProps): ReactNode {
  const bookings = time?.bookings ?? [];
  return (
    <>
      <input type="hidden" name="asksFirst" value="on" />
      {time && (
        <Notice tone="orange">
          <p>{children}</p>
          {bookings.length > 0 && <Bookings time={time} change={change} />}
        </Notice>
      )}
      {bookings.length > 0 && (
        <Checkbox
          name="mayCancel"
          value={bookings.map(({ id }) => id).join(",")}
          label={`Cancel these sessions if the ${change} needs their time`}
        />
      )}
    </>
  );
}

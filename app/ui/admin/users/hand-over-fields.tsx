import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { HandOverPlan } from "~/domain/hand-over/plan.server";
import { useRoot } from "../../hooks/use-root";
import { Checkbox, SelectField } from "../../kit/field";
import { Notice } from "../../kit/notice";
import { Time } from "../../kit/time";

function Bookings({ plan }: { plan: HandOverPlan }): ReactNode {
  const { bookings, bookingCount, bookingOptions, heir } = plan;
  const { canSendMail } = useRoot();
  const count = formatCount(bookingCount, "booking");
  if (heir)
    return (
      <Notice>
        The calendar passes to {heir} for good, with its settings and {count}.
      </Notice>
    );
  if (bookingCount === 0) return null;
  const told = canSendMail
    ? "The clients of those that move are told by email."
    : "Email is not set up, so tell the clients yourself.";
  return (
    <>
      {bookingOptions.length > 0 ? (
        <SelectField
          name="bookingsTo"
          label={`Give ${count} to`}
          options={[...bookingOptions, { value: "", label: "Nobody: I will settle each myself" }]}
          defaultValue={bookingOptions[0]?.value}
          hint={`${told} Any that cannot be moved keeps its time and is flagged on the calendar page.`}
        />
      ) : (
        <Notice tone="yellow">
          Nobody else takes bookings, so {count} will be flagged on the calendar page.
        </Notice>
      )}
      <ul className="divide-y rounded-control bg-paper px-4 py-1 text-sm">
        {bookings.map(({ id, client, startsAt, overlapsFor }) => (
          <li key={id} className="py-2">
            <p className="flex flex-wrap justify-between gap-x-4">
              <span className="font-semibold">{client}</span>
              <Time at={startsAt} />
            </p>
            {overlapsFor.length > 0 && (
              <p className="text-caution">Overlaps for {overlapsFor.join(", ")}</p>
            )}
          </li>
        ))}
        {bookingCount > bookings.length && (
          <li className="py-2">and {bookingCount - bookings.length} more</li>
        )}
      </ul>
    </>
  );
}

/** Asks where each kind of a leaver's work goes, of the kinds that they have. */
export function HandOverFields({ plan }: { plan: HandOverPlan }): ReactNode {
  const { ticketCount, clientCount, timers } = plan;
  return (
    <>
      <Bookings plan={plan} />
      {ticketCount > 0 && (
        <SelectField
          name="ticketsTo"
          label={`Assign ${formatCount(ticketCount, "open ticket")} to`}
          placeholder="Nobody"
          options={plan.ticketOptions}
        />
      )}
      {clientCount > 0 && (
        <SelectField
          name="clientsTo"
          label={`New usual consultant of ${formatCount(clientCount, "client")}`}
          placeholder="Nobody"
          options={plan.clientOptions}
        />
      )}
      {timers.length > 0 && (
        <Checkbox
          name="stopsTimers"
          label={`Stop the timer for ${timers.join(", and for ")}`}
          hint="This records the time worked so far. Otherwise it is paused and flagged, for an owner to finish."
          defaultChecked
        />
      )}
    </>
  );
}

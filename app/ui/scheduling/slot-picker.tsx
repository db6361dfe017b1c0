import { CalendarOff } from "lucide-react";
import type { ReactNode } from "react";
import { formatInstant } from "~/domain/basics/format";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import type { Parties } from "~/domain/scheduling/booking-page.server";
import type { Picker } from "~/domain/scheduling/picker.server";
import { slotPolicy } from "~/domain/sessions/booking-rules";
import type { BookingData } from "~/web/pages/booking.server";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { EmptyState } from "../kit/empty-state";
import { TextField } from "../kit/field";
import { Form, FormActions, type FormProps } from "../kit/form";
import { useFormState } from "../kit/form-state";
import { formatDay, MonthGrid } from "./month-grid";
import { TELL_CLIENT_YOURSELF } from "./no-mail";
import { ConsultantChoices, PersonField } from "./parties";
import { ZoneForm } from "./zone-form";

function Times({ day, picker }: { day: string; picker: Picker }): ReactNode {
  const { idPrefix, values } = useFormState();
  const { slots, timeZone } = picker;
  // On the night that clocks go back, two slots can read the same.
  const readings = new Set(slots.map((slot) => formatInstant(slot, timeZone, "clock")));
  const style = readings.size < slots.length ? "time" : "clock";
  return (
    <fieldset id={`${idPrefix}startsAt`}>
      <legend className="mb-3 pt-1.5">
        <span className="block font-display text-lg font-semibold">{formatDay(day)}</span>
        <span className="text-sm text-muted">Times in {timeZoneLabel(timeZone)}</span>
      </legend>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(5.5rem,1fr))] gap-2">
        {slots.map((slot) => (
          <label
            key={slot}
            className="relative grid min-h-11 place-items-center rounded-control border border-edge/60 text-sm font-semibold tabular-nums outline-offset-2 outline-brand transition-colors hover:border-ink has-checked:border-ink has-checked:bg-lime has-checked:ring-1 has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name="startsAt"
              value={slot}
              defaultChecked={values?.startsAt === slot}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
            />
            {formatInstant(slot, timeZone, style)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function Policy({ booking, picker }: { booking: BookingData; picker: Picker }): ReactNode {
  const { site, canSendMail } = useRoot();
  const forAdmin = canSendMail ? "The client gets a calendar invitation." : TELL_CLIENT_YOURSELF;
  const text = booking.isAdmin
    ? forAdmin
    : slotPolicy(picker, { noticeHours: booking.cancellationNoticeHours, phone: site.phone });
  return <p className="text-sm text-muted">{text}</p>;
}

interface OtherTimeProps {
  hidden: FormProps["hidden"];
  day: string;
  parties: Parties;
}

function OtherTime({ hidden, day, parties }: OtherTimeProps): ReactNode {
  return (
    <Card
      title="Another Time"
      description="Book outside the opening hours or over blocked time. Sessions still cannot overlap."
    >
      <Form intent="other-time" hidden={hidden} className="grid gap-4 sm:grid-cols-3">
        <PersonField parties={parties} className="col-span-full" />
        <TextField name="date" label="Date" type="date" defaultValue={day} />
        <TextField name="time" label="Time" type="time" />
        <Button variant="secondary" className="self-start sm:mt-6.5">
          Book This Time
        </Button>
      </Form>
    </Card>
  );
}

/** The one slot picker, for booking and moving, for clients and admins. */
export function SlotPicker({
  booking,
  picker,
}: {
  booking: BookingData;
  picker: Picker;
}): ReactNode {
  const { phone } = useRoot().site;
  const { page } = booking;
  const { parties } = page;
  const { picked, today } = picker.grid;
  const shownStartsAt = page.kind === "session" ? (page.session.startsAt ?? "none") : undefined;
  const hidden = { shownStartsAt, consultant: parties.consultant };
  return (
    <>
      <Card title="Choose a Time" className="@container">
        <ConsultantChoices parties={parties} />
        <div className="grid gap-8 @2xl:grid-cols-[19rem_1fr] @4xl:grid-cols-[22rem_1fr] @4xl:gap-12">
          <div className="grid content-start gap-5">
            <MonthGrid view={picker.grid} purpose="slots" />
            <ZoneForm booking={booking} />
          </div>
          <Form hidden={hidden} className="grid content-start gap-4">
            {picked ? (
              <>
                <Times day={picked} picker={picker} />
                <PersonField parties={parties} />
                <FormActions>
                  <Button busyLabel="Booking...">Confirm Booking</Button>
                  <Policy booking={booking} picker={picker} />
                </FormActions>
              </>
            ) : (
              <EmptyState icon={CalendarOff} title="No free times this month">
                Try another month{parties.consultant && " or consultant"}, or{" "}
                {parties.overrides ? "enter a time below" : `call us at ${phone}`}.
              </EmptyState>
            )}
          </Form>
        </div>
      </Card>
      {parties.overrides && <OtherTime hidden={hidden} parties={parties} day={picked ?? today} />}
    </>
  );
}

import type { ReactNode } from "react";
import type { Parties } from "~/domain/scheduling/booking-page.server";
import type { Picker } from "~/domain/scheduling/picker.server";
import { slotPolicy } from "~/domain/sessions/booking-rules";
import type { BookingData } from "~/web/pages/booking.server";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { TextField } from "../kit/field";
import { Form, FormActions, type FormProps } from "../kit/form";
import { TELL_CLIENT_YOURSELF } from "./no-mail";
import { ConsultantChoices, PersonField } from "./parties";
import { TimeChooser } from "./time-chooser";
import { ZoneForm } from "./zone-form";

const ZONE_NOTE = "Once you book, your portal and emails use it too.";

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
  const lastResort = parties.overrides ? "enter a time below" : `call us at ${phone}`;
  return (
    <>
      <Card title="Choose a Time" className="@container">
        <ConsultantChoices parties={parties} />
        <TimeChooser
          picker={picker}
          hidden={hidden}
          zoneForm={<ZoneForm zone={booking} note={booking.isAdmin ? undefined : ZONE_NOTE} />}
          whenFull={`Try another month${parties.consultant ? " or consultant" : ""}, or ${lastResort}.`}
        >
          <PersonField parties={parties} />
          <FormActions>
            <Button busyLabel="Booking...">Confirm Booking</Button>
            <Policy booking={booking} picker={picker} />
          </FormActions>
        </TimeChooser>
      </Card>
      {parties.overrides && <OtherTime hidden={hidden} parties={parties} day={picked ?? today} />}
    </>
  );
}

import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { dateAt } from "~/domain/basics/days";
import { lineField, optional } from "~/domain/basics/fields";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import { addEvent } from "~/domain/calendars/blocks.server";
import { EVERYONE } from "~/domain/calendars/names";
import { calendarChoice } from "~/domain/calendars/profile.server";
import { eventSchema } from "~/domain/calendars/schemas";
import { now } from "~/platform/clock";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { SelectField, TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { calendarParam, redirectAfterBlocking } from "~/web/pages/calendar.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { withQuery } from "~/web/shared/urls";

const KINDS = [
  { value: "internal", label: "Internal event" },
  { value: "blocked", label: "Blocked time" },
];

const schema = eventSchema.extend({ calendarId: optional(lineField("Calendar")) });

export const loader = guard("staff:calendar.manage", async ({ actor, url, timeZone }) => {
  const { id, options } = await calendarChoice(actor, null);
  const shown = options.find(({ value }) => value === calendarParam(url));
  return json({
    timeZone,
    date: url.searchParams.get("day") ?? dateAt(now(), timeZone),
    calendars: options.length > 1 ? [...options, { value: EVERYONE, label: "Everyone" }] : [],
    calendarId: shown?.value ?? id,
  });
});

export const action = guard("staff:calendar.manage", (visit) =>
  handleForm(visit, schema, async ({ calendarId, ...values }, { actor }) => {
    const booked = await addEvent(actor, { ...values, timeZone: visit.timeZone }, calendarId);
    const view = visit.url.searchParams.get("view");
    // A page about somebody else would not show the new entry.
    const shown = calendarParam(visit.url);
    const calendar = shown === EVERYONE ? shown : shown && calendarId;
    return redirectAfterBlocking(
      withQuery("/admin/calendar", { view, calendar, day: values.date }),
      booked,
    );
  }),
);

export default function AddEvent(): ReactNode {
  const { date, timeZone, calendars, calendarId } = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Add Event"
      description={`Clients cannot book over it. Times are in ${timeZoneLabel(timeZone)}.`}
    >
      <Form className="grid grid-cols-2 gap-4">
        <TextField name="title" label="Title" className="col-span-full" />
        {calendars.length > 0 && (
          <SelectField
            name="calendarId"
            label="Calendar"
            options={calendars}
            defaultValue={calendarId}
            className="col-span-full"
          />
        )}
        <SelectField name="kind" label="Type" options={KINDS} className="max-sm:col-span-full" />
        <TextField
          name="date"
          label="Date"
          type="date"
          defaultValue={date}
          className="max-sm:col-span-full"
        />
        <TextField name="from" label="Start" type="time" />
        <TextField name="to" label="End" type="time" />
        <FormActions>
          <Button busyLabel="Adding...">Add Event</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

import { json } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { bookingRules, saveScheduling } from "~/domain/calendars/availability.server";
import { bookingRulesSchema } from "~/domain/calendars/schemas";
import { sessionLengths } from "~/domain/sessions/booking-rules";
import { settings } from "~/domain/settings/store.server";
import { CalendarSettingsPage } from "~/ui/admin/calendar/settings-page";
import { MinutesField } from "~/ui/admin/minutes-field";
import { Badge } from "~/ui/kit/badge";
import { Button } from "~/ui/kit/button";
import { Card } from "~/ui/kit/card";
import { EditForm } from "~/ui/kit/edit-form";
import { TextField } from "~/ui/kit/field";
import { FormActions } from "~/ui/kit/form";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

const NUMBERS = [
  ["minimumNoticeHours", "Minimum Notice (hours)", "How soon a client can book."],
  ["horizonDays", "Booking Horizon (days)", "How far ahead a client can book."],
  [
    "cancellationNoticeHours",
    "Cancellation Notice (hours)",
    "Closer than this, only admins can move or cancel.",
  ],
] as const;

export const meta = privateMeta("Event Types");

export const loader = guard("staff:calendar.manage", async ({ actor }) => {
  const lengths = sessionLengths(Infinity, settings().sessions.maxLengthMinutes);
  return json({ rules: await bookingRules(actor), lengths });
});

export const action = guard("staff:calendar.manage", (visit) =>
  handleForm(
    visit,
    onlyEdits(bookingRulesSchema, () => bookingRules(visit.actor)),
    async (values, { actor }) => {
      await saveScheduling(actor, values);
      return redirectWithSuccess(visit.url.pathname, "Booking rules saved successfully");
    },
  ),
);

export default function EventTypes(): ReactNode {
  const { rules, lengths } = useLoaderData<typeof loader>();
  return (
    <CalendarSettingsPage
      title="Event Types"
      description="What clients can book, and on what terms."
    >
      <Card title="Booking Rules">
        <EditForm saved={rules} keepScroll className="grid gap-4 sm:grid-cols-2">
          <MinutesField
            name="bufferMinutes"
            label="Buffer (minutes)"
            hint="Kept free before and after each meeting."
          />
          {NUMBERS.map(([name, label, hint]) => (
            <TextField key={name} {...{ name, label, hint }} inputMode="numeric" />
          ))}
          <TextField
            name="meetingLink"
            label="Meeting Link (optional)"
            type="url"
            hint="Goes into invitations and reminders."
            className="col-span-full"
          />
          <FormActions>
            <Button busyLabel="Saving...">Save Rules</Button>
          </FormActions>
        </EditForm>
      </Card>
      <Card
        title="Session Lengths"
        description={
          <>
            Quarter hours, up to the maximum session length in{" "}
            <Link to="/admin/settings" className="link">
              Settings
            </Link>
            .
          </>
        }
      >
        <p className="flex flex-wrap gap-2">
          {lengths.map((length) => (
            <Badge key={length}>{length} min</Badge>
          ))}
        </p>
      </Card>
    </CalendarSettingsPage>
  );
}

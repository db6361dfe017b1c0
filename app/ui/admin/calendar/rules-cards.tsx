import type { ReactNode } from "react";
import type { Scheduling } from "~/domain/calendars/availability.server";
import type { CalendarChoice } from "~/domain/calendars/profile.server";
import { Button } from "../../kit/button";
import { Card, Facts } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { TextField } from "../../kit/field";
import { FormActions } from "../../kit/form";
import { MinutesField } from "../minutes-field";

const NUMBERS = [
  ["minimumNoticeHours", "Minimum Notice (hours)", "How soon a client can book."],
  ["horizonDays", "Booking Horizon (days)", "How far ahead a client can book."],
  [
    "cancellationNoticeHours",
    "Cancellation Notice (hours)",
    "Closer than this, only staff can move or cancel.",
  ],
] as const;

function MeetingLinkField(): ReactNode {
  return (
    <TextField
      name="meetingLink"
      label="Meeting Link (optional)"
      type="url"
      hint="Goes into invitations and reminders."
      className="col-span-full"
    />
  );
}

/** On a site of one, an owner edits the rules and the meeting link in a single form. */
export function RulesCards({
  rules,
  calendar,
}: {
  rules: Omit<Scheduling, "weeklyHours">;
  calendar: CalendarChoice;
}): ReactNode {
  const { meetingLink, ...shared } = rules;
  const isSplit = calendar.name !== null || !calendar.oversees;
  return (
    <>
      {isSplit && (
        <Card
          title="Meeting Link"
          description={calendar.name && `For sessions with ${calendar.name}.`}
        >
          <EditForm intent="link" saved={{ meetingLink }} keepScroll>
            <MeetingLinkField />
            <FormActions>
              <Button busyLabel="Saving...">Save Link</Button>
            </FormActions>
          </EditForm>
        </Card>
      )}
      {calendar.oversees ? (
        <Card title="Booking Rules" description={isSplit && "These apply to every calendar."}>
          <EditForm
            intent={isSplit ? "shared" : undefined}
            saved={isSplit ? shared : rules}
            keepScroll
            className="grid gap-4 sm:grid-cols-2"
          >
            <MinutesField
              name="bufferMinutes"
              label="Buffer (minutes)"
              hint="Kept free before and after each meeting."
            />
            {NUMBERS.map(([name, label, hint]) => (
              <TextField key={name} {...{ name, label, hint }} inputMode="numeric" />
            ))}
            {!isSplit && <MeetingLinkField />}
            <FormActions>
              <Button busyLabel="Saving...">Save Rules</Button>
            </FormActions>
          </EditForm>
        </Card>
      ) : (
        <Card title="Booking Rules" description="An owner sets these for every calendar.">
          <Facts
            facts={[
              ["Buffer (minutes)", shared.bufferMinutes],
              ...NUMBERS.map(([name, label]): [string, number] => [label, shared[name]]),
            ]}
          />
        </Card>
      )}
    </>
  );
}

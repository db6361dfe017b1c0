import type { ReactNode } from "react";
import { CALENDLY_LENGTHS } from "~/domain/scheduling/calendly/links";
import type { CalendlySetup } from "~/domain/scheduling/calendly/setup.server";
import type { SavedValues } from "~/web/shared/saved-values";
import { Button } from "../../kit/button";
import { Card, Facts } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, SelectField, TextField } from "../../kit/field";
import { FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Time } from "../../kit/time";

/** The settings by the names of the card's fields. */
export function calendlyFields({ enabled, links, calendarId }: CalendlySetup): SavedValues {
  const linkFields = CALENDLY_LENGTHS.map((length) => [`link${length}`, links[length] ?? null]);
  return { enabled, calendarId, ...Object.fromEntries(linkFields) };
}

export function CalendlySettingsCard({ calendly }: { calendly: CalendlySetup }): ReactNode {
  const { enabled, webhookUrl, hasSecret, lastEventAt } = calendly;
  return (
    <Card
      title="Calendly"
      description="Use Calendly in place of the built-in picker. A session takes the link of its length, rounded up."
    >
      <EditForm
        intent="calendly"
        saved={calendlyFields(calendly)}
        keepScroll
        className="grid gap-4 md:grid-cols-2"
      >
        <Checkbox name="enabled" label="Clients book through Calendly" className="col-span-full" />
        {calendly.calendars.length > 0 && (
          <SelectField
            name="calendarId"
            label="Calendly Bookings Go To"
            hint="Calendly knows one person's time, so clients are not asked for a consultant."
            options={calendly.calendars}
            className="col-span-full"
          />
        )}
        {CALENDLY_LENGTHS.map((length) => (
          <TextField
            key={length}
            name={`link${length}`}
            label={`${length}-Minute Link`}
            type="url"
            placeholder={`https://calendly.com/your-name/${length}min`}
          />
        ))}
        <div className="col-span-full grid grid-cols-1 gap-4 pt-2">
          <Facts
            facts={[
              ["Webhook address", webhookUrl],
              ["Signing key", hasSecret ? "Set" : "Not set"],
              ["Last event", lastEventAt ? <Time at={lastEventAt} /> : "None yet"],
            ]}
          />
          {enabled && !hasSecret && (
            <Notice tone="yellow">
              Calendly bookings cannot reach this site until CALENDLY_WEBHOOK_SECRET is set. Until
              then, give each session its time by hand.
            </Notice>
          )}
        </div>
        <FormActions>
          <Button busyLabel="Saving...">Save Calendly Settings</Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}

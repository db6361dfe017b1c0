import type { ReactNode } from "react";
import { HOST_BOX, INTRO_SETTINGS } from "~/domain/intro-calls/names";
import type { IntroSetup } from "~/domain/intro-calls/settings.server";
import { useRoot } from "../../hooks/use-root";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, TextField } from "../../kit/field";
import { FormActions } from "../../kit/form";
import { useFormState } from "../../kit/form-state";
import { Notice } from "../../kit/notice";
import { MinutesField } from "../minutes-field";

/** Folded away while intro calls are off, so that a site without them is asked nothing more. */
function Options({ saved, consultants }: IntroSetup): ReactNode {
  const hasFailed = useFormState().values !== undefined;
  return (
    <details open={Boolean(saved.enabled) || hasFailed}>
      <summary className="link cursor-pointer text-sm">Options</summary>
      <div className="mt-4 grid gap-4 sm:grid-cols-2">
        <MinutesField name="minutes" label="Length (minutes)" />
        <TextField
          name="mostPerDay"
          label="Most Calls a Day"
          inputMode="numeric"
          hint={`${consultants.length > 0 ? "For each consultant. " : ""}The rest of the day stays free for clients.`}
        />
        {consultants.length > 0 && (
          <fieldset className="col-span-full grid gap-3">
            <legend className="mb-3 text-sm font-semibold">Who Takes Them</legend>
            {consultants.map(({ value, label }) => (
              <Checkbox key={value} name={HOST_BOX + value} label={label} />
            ))}
          </fieldset>
        )}
      </div>
    </details>
  );
}

export function IntroCallsCard({ setup }: { setup: IntroSetup }): ReactNode {
  const { canSendMail } = useRoot();
  const { saved, address, hasHost } = setup;
  return (
    <Card
      id={INTRO_SETTINGS.anchor}
      title="Free Intro Calls"
      description="A visitor books a first call without an account, and becomes a lead."
    >
      <EditForm intent="intro-calls" saved={saved} keepScroll>
        {!canSendMail && (
          <Notice tone="yellow">
            Visitors confirm their call by email, so none is offered until email is set up.
          </Notice>
        )}
        {saved.enabled && !hasHost && (
          <Notice tone="yellow">
            Nobody who was chosen still takes bookings, so visitors are offered no times. Saving
            gives the calls to whoever does.
          </Notice>
        )}
        <Checkbox
          name="enabled"
          label="Offer free intro calls"
          hint={`At ${address}, and in your site's menu and calls to action. Turning it off keeps the calls that are booked.`}
        />
        <Options {...setup} />
        <FormActions>
          <Button busyLabel="Saving...">Save Intro Calls</Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}

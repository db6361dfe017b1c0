import type { ReactNode } from "react";
import type { Picker } from "~/domain/scheduling/picker.server";
import type { ZoneChoice } from "~/web/pages/booking.server";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { TextArea, TextField } from "../kit/field";
import { FormActions } from "../kit/form";
import { PrivacyNote, SenderExtras } from "../marketing/contact/sender-extras";
import { TimeChooser } from "../scheduling/time-chooser";
import { ZoneForm } from "../scheduling/zone-form";
import { Panel } from "./notes";

export function RequestForm({ picker, zone }: { picker: Picker; zone: ZoneChoice }): ReactNode {
  const { phone } = useRoot().site;
  return (
    <Panel title="Choose a time" isWide>
      <TimeChooser
        picker={picker}
        zoneForm={<ZoneForm zone={zone} />}
        whenFull={`Try another month, or call us at ${phone}.`}
      >
        <div className="mt-2 grid grid-cols-1 gap-5 border-t pt-6 sm:grid-cols-2">
          <TextField name="firstName" label="First Name" autoComplete="given-name" required />
          <TextField name="lastName" label="Last Name" autoComplete="family-name" required />
          <TextField
            name="email"
            type="email"
            label="Email"
            hint="We send you a link, with which you confirm the call."
            autoComplete="email"
            className="col-span-full"
            required
          />
          <TextArea
            name="topic"
            label="Topic"
            rows={3}
            placeholder="What would you like to talk about?"
            className="col-span-full"
            required
          />
          <SenderExtras />
        </div>
        <FormActions>
          <Button size="lg" busyLabel="Sending..." className="max-sm:w-full sm:mr-3">
            Request This Time
          </Button>
          <PrivacyNote />
        </FormActions>
      </TimeChooser>
    </Panel>
  );
}

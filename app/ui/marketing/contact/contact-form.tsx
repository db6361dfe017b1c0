import { type ReactNode, useState } from "react";
import { Button } from "../../kit/button";
import { TextArea, TextField } from "../../kit/field";
import { Form } from "../../kit/form";
import { useFormState } from "../../kit/form-state";
import { PrivacyNote, SenderExtras } from "./sender-extras";
import { type ServiceChoices, ServiceSelects } from "./service-selects";

interface Props extends ServiceChoices {
  prompt: string;
  cameFrom: string | null;
}

function Fields({ prompt, cameFrom, ...choices }: Props): ReactNode {
  return (
    <fieldset
      disabled={useFormState().isBusy}
      className="grid min-w-0 grid-cols-1 gap-5 sm:grid-cols-2"
    >
      <TextField name="firstName" label="First Name" autoComplete="given-name" required />
      <TextField name="lastName" label="Last Name" autoComplete="family-name" required />
      <TextField name="email" type="email" label="Email" autoComplete="email" required />
      <TextField name="phone" type="tel" label="Phone" autoComplete="tel" required />
      <TextField
        name="company"
        label="Company (optional)"
        autoComplete="organization"
        className="col-span-full"
      />
      <ServiceSelects {...choices} />
      <TextArea
        name="message"
        label="Message (optional)"
        rows={6}
        placeholder={prompt}
        className="col-span-full"
      />
      <SenderExtras cameFrom={cameFrom} />
    </fieldset>
  );
}

export function ContactForm(props: Props): ReactNode {
  const [sentCount, setSentCount] = useState(0);
  return (
    <Form
      // A sent message, or arriving for another service, starts the form afresh.
      key={`${sentCount} ${props.preselection.service}`}
      onSuccess={() => setSentCount(sentCount + 1)}
      failureText="There was an error sending your message. Please try again."
      className="grid grid-cols-1 gap-6"
    >
      <Fields {...props} />
      <div className="flex flex-wrap items-center gap-x-6 gap-y-4">
        <Button size="lg" busyLabel="Sending..." className="max-sm:w-full">
          Send Message
        </Button>
        <PrivacyNote />
      </div>
    </Form>
  );
}

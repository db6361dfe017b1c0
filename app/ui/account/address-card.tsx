import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";
import { MailUnavailable } from "./mail-unavailable";

export function NewAddressField(): ReactNode {
  return <TextField name="newEmail" type="email" label="New Address" autoComplete="off" required />;
}

export function AddressCard(): ReactNode {
  if (!useRoot().canSendMail) {
    return (
      <Card title="Change Email Address">
        <MailUnavailable>to change the address that you sign in with</MailUnavailable>
      </Card>
    );
  }
  return (
    <Card
      title="Change Email Address"
      description="The address that you sign in with changes once you open the link that we send to the new one."
    >
      <Form intent="address" keepScroll resetOnSuccess>
        <NewAddressField />
        <TextField
          name="password"
          type="password"
          label="Your Password"
          autoComplete="current-password"
          required
        />
        <FormActions>
          <Button variant="secondary" busyLabel="Sending...">
            Send Link
          </Button>
        </FormActions>
      </Form>
    </Card>
  );
}

import type { ReactNode } from "react";
import type { BillingDetails, Preferences } from "~/domain/accounts/schemas";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { type Option, SelectField, TextArea, TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";
import { ContactFields, NameFields } from "./fields";

interface ProfileCardProps {
  account: Preferences & { email: string };
  timeZones: Option[];
}

export function ProfileCard({ account, timeZones }: ProfileCardProps): ReactNode {
  return (
    <Card title="Profile" description="How we address you, and the zone that times are shown in.">
      <Form intent="profile" keepScroll>
        <TextField
          name="email"
          label="Email"
          value={account.email}
          hint="Email cannot be changed here"
          readOnly
        />
        <NameFields profile={account} />
        <ContactFields profile={account} />
        <SelectField
          name="timeZone"
          label="Time Zone"
          placeholder="Same as the agency"
          options={timeZones}
          defaultValue={account.timeZone ?? ""}
        />
        <FormActions>
          <Button busyLabel="Saving...">Update Profile</Button>
        </FormActions>
      </Form>
    </Card>
  );
}

export function BillingCard({ account }: { account: BillingDetails }): ReactNode {
  return (
    <Card
      id="billing"
      title="Billing Details"
      description="Printed on new invoices and receipts. Those already issued do not change."
    >
      <Form intent="billing" keepScroll>
        <TextField
          name="billingName"
          label="Billing Name (optional)"
          hint="Leave it empty to use your own name"
          defaultValue={account.billingName ?? ""}
        />
        <TextArea
          name="billingAddress"
          label="Billing Address (optional)"
          rows={3}
          autoComplete="street-address"
          defaultValue={account.billingAddress ?? ""}
        />
        <TextField
          name="billingTaxId"
          label="Tax ID (optional)"
          defaultValue={account.billingTaxId ?? ""}
        />
        <FormActions>
          <Button busyLabel="Saving...">Update Billing Details</Button>
        </FormActions>
      </Form>
    </Card>
  );
}

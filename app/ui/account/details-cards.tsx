import type { ReactNode } from "react";
import type { BillingDetails, Preferences } from "~/domain/accounts/schemas";
import { Button, ButtonLink } from "../kit/button";
import { Card } from "../kit/card";
import { EditForm } from "../kit/edit-form";
import { type Option, SelectField, TextArea, TextField } from "../kit/field";
import { FormActions } from "../kit/form";
import { ContactFields, NameFields } from "./fields";

interface ProfileCardProps {
  account: Preferences & { email: string };
  timeZones: Option[];
}

export function ProfileCard({ account, timeZones }: ProfileCardProps): ReactNode {
  return (
    <Card title="Profile" description="How we address you, and the zone that times are shown in.">
      <EditForm intent="profile" saved={account} failureText="Failed to update profile" keepScroll>
        <TextField
          name="email"
          label="Email"
          value={account.email}
          hint="Email cannot be changed here"
          readOnly
        />
        <NameFields />
        <ContactFields />
        <SelectField
          name="timeZone"
          label="Time Zone"
          placeholder="Same as the agency"
          options={timeZones}
        />
        <FormActions>
          <Button busyLabel="Saving...">Update Profile</Button>
        </FormActions>
      </EditForm>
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
      <EditForm
        intent="billing"
        saved={account}
        failureText="Failed to update billing details"
        keepScroll
      >
        <TextField
          name="billingName"
          label="Billing Name (optional)"
          hint="Leave it empty to use the name on the account"
        />
        <TextArea
          name="billingAddress"
          label="Billing Address (optional)"
          rows={3}
          autoComplete="street-address"
        />
        <TextField name="billingTaxId" label="Tax ID (optional)" />
        <FormActions>
          <Button busyLabel="Saving...">Update Billing Details</Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}

export function ColleaguesCard(): ReactNode {
  return (
    <Card
      title="Colleagues"
      description="Share your hours with colleagues, or have invoices sent to another address."
    >
      <ButtonLink to="/consultant/team" variant="secondary">
        Manage Team
      </ButtonLink>
    </Card>
  );
}

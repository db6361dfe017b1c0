import type { ReactNode } from "react";
import type { SettingsView } from "~/domain/settings-page/view.server";
import type { Settings } from "~/domain/settings/defaults";
import { Card } from "../../kit/card";
import { Checkbox, SelectField, TextArea, TextField } from "../../kit/field";

export function SiteCard({ settings }: { settings: SettingsView }): ReactNode {
  const { lockedUrl, timeZones } = settings;
  return (
    <Card
      id="details"
      title="Site Configuration"
      description="Shown on the site and in every email."
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField name="siteName" label="Site Name" />
        <TextField name="address" label="Address" />
        <TextField
          name="adminEmail"
          label="Admin Email"
          hint="Clients write to it, and the site's notices go to it."
          type="email"
        />
        <TextField name="phone" label="Phone" type="tel" />
        <TextField
          name="siteUrl"
          label="Site URL"
          hint={
            lockedUrl
              ? "Set by APP_URL on the server."
              : "Links in emails and from Stripe lead here."
          }
          inputMode="url"
          readOnly={lockedUrl !== null}
        />
        <SelectField
          name="timeZone"
          label="Business Time Zone"
          hint="Opening hours and reports follow it."
          options={timeZones}
        />
      </div>
    </Card>
  );
}

export function SystemCard(): ReactNode {
  return (
    <Card id="accounts" title="System Settings">
      <div className="grid gap-4 sm:grid-cols-2">
        <Checkbox
          name="enableRegistrations"
          label="Enable Registrations"
          hint="When off, nobody can sign up. Add User and invitations still work."
        />

        <TextField
          name="attachmentQuotaMegabytes"
          label="Attachment Limit (MB)"
          hint="The most that one client may attach to tickets, in all."
          type="number"
        />
      </div>
    </Card>
  );
}

export function BillingCard(): ReactNode {
  return (
    <Card
      id="billing"
      title="Billing Details"
      description="Printed on new invoices and receipts. Those already issued keep their details."
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField name="legalName" label="Legal Name" hint="If blank, the site's name is used." />
        <TextField name="taxId" label="Tax ID" />
        <TextArea
          name="billingAddress"
          label="Billing Address"
          hint="If blank, the site's own is used."
        />
        <TextArea
          name="invoiceInstructions"
          label="Invoice Instructions"
          hint="How to pay an invoice, such as your bank details."
        />
      </div>
    </Card>
  );
}

const WEBSITE_CHOICES: Record<Settings["website"]["mode"], string> = {
  full: "The whole website",
  shop: "Portal only, opening on the shop",
  "sign-in": "Portal only, opening on sign-in",
};

export function WebsiteCard(): ReactNode {
  return (
    <Card
      id="website"
      title="Portal-Only Mode"
      description="For an agency that keeps its own website. It turns off the home, about, services, projects and contact pages. The shop, sign-in, invoice links, terms and privacy stay, and nothing is deleted."
    >
      <div className="grid gap-4 md:grid-cols-3">
        <SelectField
          name="websiteMode"
          label="Visitors See"
          options={Object.entries(WEBSITE_CHOICES).map(([value, label]) => ({ value, label }))}
        />
        <TextField
          name="ownWebsiteUrl"
          label="Your Own Website"
          hint="In portal-only mode, the logo leads there."
          inputMode="url"
        />
        <TextField
          name="ownContactUrl"
          label="Its Contact Page"
          hint="In portal-only mode, contact links lead there. If blank, they write to you by email."
          inputMode="url"
        />
      </div>
    </Card>
  );
}

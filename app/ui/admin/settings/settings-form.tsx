import type { ReactNode } from "react";
import type { SettingsView } from "~/domain/settings-page/view.server";
import { Button } from "../../kit/button";
import { EditForm } from "../../kit/edit-form";
import { BillingCard, SiteCard, SystemCard, WebsiteCard } from "./business-cards";
import { FormatsCard } from "./formats-card";
import { SettingsGroup } from "./groups";
import { InvoicesCard } from "./invoices-card";
import { RatesCard, SecurityCard, SessionsCard, TimeTrackingCard } from "./rule-cards";

export function SettingsForm({ settings }: { settings: SettingsView }): ReactNode {
  return (
    <EditForm
      intent="save"
      saved={settings.fields}
      failureText="Failed to save settings"
      keepScroll
      className="grid grid-cols-1 gap-6 **:scroll-mb-24"
    >
      <SettingsGroup name="business">
        <SiteCard settings={settings} />
        <WebsiteCard />
      </SettingsGroup>
      <SettingsGroup name="money">
        <RatesCard settings={settings} />
        <BillingCard />
        <div className="grid gap-6 xl:grid-cols-2">
          <InvoicesCard hasStripe={settings.hasStripe} />
          <FormatsCard />
        </div>
      </SettingsGroup>
      <SettingsGroup name="time">
        <SessionsCard />
        <TimeTrackingCard settings={settings} />
      </SettingsGroup>
      <SettingsGroup name="access">
        <SystemCard />
        <SecurityCard settings={settings} />
      </SettingsGroup>
      <div className="sticky bottom-0 -my-3 flex justify-end bg-paper py-3">
        <Button busyLabel="Saving...">Save Settings</Button>
      </div>
    </EditForm>
  );
}

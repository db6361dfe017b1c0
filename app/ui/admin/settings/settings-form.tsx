import type { ReactNode } from "react";
import type { SettingsView } from "~/domain/settings-page/view.server";
import { Button } from "../../kit/button";
import { EditForm } from "../../kit/edit-form";
import { BillingCard, SiteCard, SystemCard } from "./business-cards";
import { RatesCard, SecurityCard, SessionsCard } from "./rule-cards";

export function SettingsForm({ settings }: { settings: SettingsView }): ReactNode {
  return (
    <EditForm
      intent="save"
      saved={settings.fields}
      failureText="Failed to save settings"
      keepScroll
      className="grid grid-cols-1 gap-6 **:scroll-mb-24"
    >
      <SiteCard settings={settings} />
      <SystemCard settings={settings} />
      <BillingCard />
      <RatesCard settings={settings} />
      <SessionsCard />
      <SecurityCard settings={settings} />
      <div className="sticky bottom-0 -my-3 flex justify-end bg-paper py-3">
        <Button busyLabel="Saving...">Save Settings</Button>
      </div>
    </EditForm>
  );
}

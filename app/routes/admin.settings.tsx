import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { saveSettings, setMaintenance } from "~/domain/settings-page/save.server";
import { settingsSchema } from "~/domain/settings-page/schemas.server";
import { settingsFields, settingsView } from "~/domain/settings-page/view.server";
import { databaseFacts, timeQuery } from "~/domain/system/health/database.server";
import { healthReport, retestHealth } from "~/domain/system/health/report.server";
import { DatabaseCard } from "~/ui/admin/settings/database-card";
import { SettingsGroup, SettingsIndex } from "~/ui/admin/settings/groups";
import { HealthPanel, healthToast } from "~/ui/admin/settings/health-panel";
import { ModesCard } from "~/ui/admin/settings/modes-card";
import { SettingsForm } from "~/ui/admin/settings/settings-form";
import { Page } from "~/ui/kit/page";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess, redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

const PATH = "/admin/settings";

export const meta = privateMeta("Settings");

export const loader = guard("staff:site.manage", async ({ actor, timeZone }) => {
  const [health, database] = await Promise.all([
    healthReport(actor, timeZone),
    databaseFacts(actor),
  ]);
  return json({ settings: settingsView(actor), health, database });
});

export const action = guard("staff:site.manage", (visit) =>
  handleForms(visit, {
    save: form(onlyEdits(settingsSchema, settingsFields), async (values, { actor }) => {
      await saveSettings({ actor, form: values, testMode: visit.testMode });
      return redirectWithSuccess(PATH, "Settings saved. They are in effect now.");
    }),
    maintenance: form(
      z.object({ enabled: checkboxField }),
      async ({ enabled }, { actor }) => {
        await setMaintenance(actor, enabled);
        return redirectWithToast(PATH, {
          title: "Maintenance Mode Updated",
          description: enabled
            ? "Regular users will see the maintenance page."
            : "The site is live.",
        });
      },
      { failureText: "Failed to update maintenance mode. Please try again." },
    ),
    retest: form(z.unknown(), async () =>
      redirectWithToast(PATH, healthToast(await retestHealth(visit.actor, visit.timeZone))),
    ),
    testConnection: form(
      z.unknown(),
      async () => {
        const milliseconds = (await timeQuery(visit.actor)).toFixed(1);
        return redirectWithSuccess(PATH, `The database answered in ${milliseconds} ms.`);
      },
      { failureTitle: "Connection Failed", unexpectedText: "The database did not answer." },
    ),
  }),
);

export default function SettingsPage(): ReactNode {
  const { settings, health, database } = useLoaderData<typeof loader>();
  return (
    <Page title="Settings" description="Each change takes effect as soon as it is saved.">
      <SettingsIndex troubles={health.filter(({ remedy }) => remedy).length} />
      <SettingsForm settings={settings} />
      <SettingsGroup name="server">
        <div className="grid items-start gap-6 xl:grid-cols-2">
          <HealthPanel checks={health} />
          <div className="grid grid-cols-1 gap-6">
            <ModesCard testModeEndsAt={settings.globalTestModeEndsAt} />
            <DatabaseCard database={database} />
          </div>
        </div>
      </SettingsGroup>
      <Outlet />
    </Page>
  );
}

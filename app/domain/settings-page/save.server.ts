import { transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { forgetExpiredAccess } from "../accounts/sign-ins.server";
import { DomainError } from "../basics/errors";
import { SERVICE_IDS } from "../catalog/services";
import type { Settings } from "../settings/defaults";
import { changeSettings, type Section, settings } from "../settings/store.server";
import type { SettingsForm, Timeouts } from "./schemas";

function changedRates(form: SettingsForm): Partial<Settings["rates"]> {
  const changed = SERVICE_IDS.filter(
    (service) => form[service] !== undefined && form[service] !== settings().rates[service],
  );
  return Object.fromEntries(changed.map((service) => [service, form[service]]));
}

function sectionsOf(form: SettingsForm): { [Name in Section]?: Partial<Settings[Name]> } {
  return {
    site: {
      name: form.siteName,
      // While `APP_URL` locks the field, the stored value is kept.
      url: env().APP_URL ? settings().site.url : form.siteUrl,
      email: form.adminEmail,
      phone: form.phone,
      address: form.address,
      timeZone: form.timeZone,
    },
    registrations: { enabled: form.enableRegistrations },
    billing: {
      legalName: form.legalName,
      address: form.billingAddress,
      taxId: form.taxId,
      invoiceInstructions: form.invoiceInstructions,
      offerInvoice: form.offerInvoice,
    },
    rates: changedRates(form),
    sessions: {
      maxLengthMinutes: form.maxSessionLength,
      defaultPriceCents: form.defaultSessionPrice,
      lowBalanceMinutes: form.lowBalanceMinutes,
    },
    tickets: {
      attachmentQuotaMegabytes:
        form.attachmentQuotaMegabytes ?? settings().tickets.attachmentQuotaMegabytes,
    },
    security: { minPasswordLength: form.minPasswordLength },
  };
}

/** Saves the settings page, all or nothing. */
export async function saveSettings(change: {
  actor: Principal;
  form: SettingsForm;
  testMode: boolean;
}): Promise<void> {
  const { actor, form, testMode } = change;
  authorize(actor, "site.manage");
  if (testMode && Object.keys(changedRates(form)).length > 0) {
    throw new DomainError("Rates cannot be changed while test mode is on.");
  }
  await transact(async (tx) => {
    for (const [section, values] of Object.entries(sectionsOf(form))) {
      await changeSettings(tx, { actor, section: section as Section, values });
    }
  });
}

export async function setMaintenance(actor: Principal, enabled: boolean): Promise<void> {
  authorize(actor, "site.manage");
  return transact((tx) =>
    changeSettings(tx, { actor, section: "maintenance", values: { enabled } }),
  );
}

export async function requireAdminTwoFactor(actor: Principal, isRequired: boolean): Promise<void> {
  authorize(actor, "site.manage");
  const values = { requireAdminTwoFactor: isRequired };
  return transact((tx) => changeSettings(tx, { actor, section: "security", values }));
}

export async function setTimeouts(actor: Principal, values: Timeouts): Promise<void> {
  authorize(actor, "site.manage");
  // Longer limits must not bring back a sign-in that has already ended.
  await forgetExpiredAccess();
  await transact((tx) => changeSettings(tx, { actor, section: "security", values }));
}

import { transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { forgetExpiredAccess } from "../accounts/sign-ins.server";
import { DomainError } from "../basics/errors";
import { changeRates } from "../catalog/change.server";
import type { Rates } from "../catalog/products";
import { activeServices, ratesOf } from "../catalog/store.server";
import type { Settings } from "../settings/defaults";
import { changeSettings, type Section, settings } from "../settings/store.server";
import type { SettingsForm, Timeouts } from "./schemas.server";

function changedRates({ rates }: SettingsForm): Rates {
  const saved = ratesOf(activeServices());
  return Object.fromEntries(Object.entries(rates).filter(([id, cents]) => cents !== saved[id]));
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
  const rates = changedRates(form);
  if (testMode && Object.keys(rates).length > 0) {
    throw new DomainError("Rates cannot be changed while test mode is on.");
  }
  await transact(async (tx) => {
    for (const [section, values] of Object.entries(sectionsOf(form))) {
      await changeSettings(tx, { actor, section: section as Section, values });
    }
    await changeRates(tx, { actor, rates });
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

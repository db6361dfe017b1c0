import { transact, type Tx } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { forgetExpiredAccess } from "../accounts/sign-ins.server";
import { DomainError } from "../basics/errors";
import { assertRatesOpen, changeRates } from "../catalog/change.server";
import type { Rates } from "../catalog/products";
import { activeServices, ratesOf } from "../catalog/store.server";
import { keepZoneOfClosedDays } from "../settings/books.server";
import type { Settings } from "../settings/defaults";
import { changeSettings, type Section, settings } from "../settings/store.server";
import type { SettingsForm, Timeouts } from "./schemas.server";

function changedRates({ rates }: SettingsForm): Rates {
  const saved = ratesOf(activeServices());
  return Object.fromEntries(Object.entries(rates).filter(([id, cents]) => cents !== saved[id]));
}

function sectionsOf(form: SettingsForm): { [Name in Section]?: Partial<Settings[Name]> } {
  const { website } = settings();
  const {
    websiteMode: mode = website.mode,
    ownWebsiteUrl: url = website.url,
    ownContactUrl: contactUrl = website.contactUrl,
  } = form;
  return {
    website: { mode, url, contactUrl },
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
    work: { roundingMinutes: form.timerRounding ?? settings().work.roundingMinutes },
    tickets: {
      attachmentQuotaMegabytes:
        form.attachmentQuotaMegabytes ?? settings().tickets.attachmentQuotaMegabytes,
    },
    security: { minPasswordLength: form.minPasswordLength },
  };
}

async function assertNoReverseCharge(tx: Tx): Promise<void> {
  const where = { taxTreatment: "reverse_charge", closedAt: null } as const;
  if (settings().billing.taxId && (await tx.client.findFirst({ where, select: { id: true } }))) {
    const message = "Tax ID is required while a client is under reverse charge";
    throw new DomainError(message, { field: "taxId" });
  }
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
  if (Object.keys(rates).length > 0) assertRatesOpen(testMode);
  await transact(async (tx) => {
    if (!form.taxId) await assertNoReverseCharge(tx);
    if (form.timeZone !== settings().site.timeZone) await keepZoneOfClosedDays(tx);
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

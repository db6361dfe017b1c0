import { db } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { ACTIVE_STAFF } from "../accounts/staff.server";
import { amountText } from "../basics/currency";
import { timeZoneOptions } from "../basics/time-zones";
import type { NamedService } from "../catalog/services";
import { activeServices } from "../catalog/store.server";
import type { Settings } from "../settings/defaults";
import { isGlobalTestMode, settings } from "../settings/store.server";
import type { SettingsForm, Timeouts } from "./schemas.server";

type SettingsFields = Record<
  Exclude<keyof SettingsForm, "rates">,
  string | number | boolean | null
>;

export interface SettingsView extends Pick<Settings, "security" | "books"> {
  fields: SettingsFields;
  /** Each has its rate among the fields, under its id. */
  services: NamedService[];
  /** The value of `APP_URL`, which overrides the site URL. */
  lockedUrl: string | null;
  hasStripe: boolean;
  globalTestModeEndsAt: string | null;
  timeZones: { value: string; label: string }[];
}

/** The settings as the page's form shows them. */
export function settingsFields(): SettingsFields {
  const { site, website, billing, registrations, sessions, tickets, security, work } = settings();
  const rates = activeServices().map(({ id, rateCents }) => [id, amountText(rateCents)] as const);
  return {
    siteName: site.name,
    siteUrl: env().APP_URL ?? site.url,
    adminEmail: site.email,
    phone: site.phone,
    address: site.address,
    timeZone: site.timeZone,
    websiteMode: website.mode,
    ownWebsiteUrl: website.url,
    ownContactUrl: website.contactUrl,
    enableRegistrations: registrations.enabled,
    legalName: billing.legalName,
    taxId: billing.taxId,
    billingAddress: billing.address,
    invoiceInstructions: billing.invoiceInstructions,
    offerInvoice: billing.offerInvoice,
    ...Object.fromEntries(rates),
    maxSessionLength: sessions.maxLengthMinutes,
    defaultSessionPrice: amountText(sessions.defaultPriceCents),
    lowBalanceMinutes: sessions.lowBalanceMinutes,
    attachmentQuotaMegabytes: tickets.attachmentQuotaMegabytes,
    timerRounding: work.roundingMinutes,
    minPasswordLength: security.minPasswordLength,
  };
}

export function currentTimeouts(): Timeouts {
  const { idleMinutes, absoluteHours } = settings().security;
  return { idleMinutes, absoluteHours };
}

/** What the settings page shows. */
export function settingsView(actor: Principal): SettingsView {
  authorize(actor, "site.manage");
  const { site, security, testMode } = settings();
  return {
    fields: settingsFields(),
    services: activeServices().map(({ id, name }) => ({ id, name })),
    security,
    books: settings().books,
    lockedUrl: env().APP_URL ?? null,
    hasStripe: isStripeConfigured(),
    globalTestModeEndsAt: isGlobalTestMode() ? testMode.endsAt : null,
    timeZones: timeZoneOptions(site.timeZone),
  };
}

export async function countAdminsWithoutTwoFactor(actor: Principal): Promise<number> {
  authorize(actor, "site.manage");
  return db.user.count({
    where: { ...ACTIVE_STAFF, NOT: { twoFactor: { enabledAt: { not: null } } } },
  });
}

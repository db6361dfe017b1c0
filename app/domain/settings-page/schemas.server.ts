import { z } from "zod";
import { minutesField } from "../basics/duration";
import {
  checkboxField,
  choiceField,
  emailField,
  integerField,
  lineField,
  moneyField,
  optional,
  phoneField,
  textField,
  timeZoneField,
} from "../basics/fields";
import type { Rates } from "../catalog/products";
import { rateField } from "../catalog/rate-field.server";
import { activeServices } from "../catalog/store.server";
import { WEBSITE_MODES } from "../settings/defaults";
import { ROUNDING_STEPS } from "../work/desk-timer";

const RANGES = {
  maxSessionLength: { min: 15, max: 480 },
  lowBalanceMinutes: { min: 0, max: 6000 },
  attachmentQuotaMegabytes: { min: 1, max: 1_000_000 },
  minPasswordLength: { min: 6, max: 64 },
  idleMinutes: { min: 5, max: 525_600 },
  absoluteHours: { min: 1, max: 8760 },
};

/** "agency.example.com/" → "https://agency.example.com". Null for anything but a site's root. */
function originOf(typed: string): string | null {
  const address = typed.includes("://") ? typed : `https://${typed}`;
  if (!URL.canParse(address)) return null;
  const { protocol, origin, href } = new URL(address);
  return ["http:", "https:"].includes(protocol) && href === `${origin}/` ? origin : null;
}

const siteUrlField = lineField("Site URL")
  .transform(originOf)
  .pipe(z.string({ message: "Site URL must be like https://agency.example.com, with no path" }));

/** "agency.example.com/contact" → "https://agency.example.com/contact". Null for anything else. */
function webAddressOf(typed: string): string | null {
  const address = typed.includes("://") ? typed : `https://${typed}`;
  if (/\s|^\//.test(typed) || !URL.canParse(address)) return null;
  const { protocol, hostname, username, password, href } = new URL(address);
  const isPlain = hostname.includes(".") && !username && !password;
  return ["http:", "https:"].includes(protocol) && isPlain ? href : null;
}

/** A post that leaves it out keeps what is saved, and a blank one clears it. */
function ownAddressField(
  label: string,
): z.ZodType<string | null | undefined, z.ZodTypeDef, unknown> {
  const message = `${label} must be a web address, such as https://www.example.com`;
  return optional(lineField(label).transform(webAddressOf).pipe(z.string({ message }))).optional();
}

/** A rate's field is named by its service's id. One that is disabled, as in test mode, sends nothing. */
function ratesSchema(): z.ZodType<{ rates: Rates }, z.ZodTypeDef, unknown> {
  const fields = activeServices().map(
    (service) => [service.id, rateField(service).optional()] as const,
  );
  return z.object(Object.fromEntries(fields)).transform((typed) => {
    const rates: Rates = {};
    for (const [id, cents] of Object.entries(typed)) if (cents !== undefined) rates[id] = cents;
    return { rates };
  });
}

const fixedFields = z.object({
  siteName: lineField("Site name", 80),
  siteUrl: optional(siteUrlField),
  adminEmail: emailField,
  phone: phoneField,
  address: lineField("Address"),
  timeZone: timeZoneField,
  websiteMode: choiceField(WEBSITE_MODES, "Choose what visitors see from the list").optional(),
  ownWebsiteUrl: ownAddressField("Your own website"),
  ownContactUrl: ownAddressField("Its contact page"),
  enableRegistrations: checkboxField,
  legalName: optional(lineField("Legal name")),
  taxId: optional(lineField("Tax ID")),
  billingAddress: optional(textField("Billing address", 500)),
  invoiceInstructions: textField("Invoice instructions", 2000),
  offerInvoice: checkboxField,
  maxSessionLength: minutesField("Max session length", RANGES.maxSessionLength),
  defaultSessionPrice: moneyField("Default session price"),
  lowBalanceMinutes: minutesField("Low balance warning", RANGES.lowBalanceMinutes),
  attachmentQuotaMegabytes: integerField(
    "Attachment limit",
    RANGES.attachmentQuotaMegabytes,
  ).optional(),
  timerRounding: choiceField(ROUNDING_STEPS.map(String), "Choose how timers round from the list")
    .transform(Number)
    .optional(),
  minPasswordLength: integerField("Minimum password length", RANGES.minPasswordLength),
});

export const settingsSchema = fixedFields.and(z.lazy(ratesSchema));

export type SettingsForm = z.infer<typeof settingsSchema>;

export const timeoutSchema = z.object({
  idleMinutes: minutesField("Idle limit", RANGES.idleMinutes),
  absoluteHours: integerField("Absolute limit", RANGES.absoluteHours),
});

export type Timeouts = z.infer<typeof timeoutSchema>;

import { z } from "zod";
import { minutesField } from "../basics/duration";
import {
  checkboxField,
  emailField,
  integerField,
  lineField,
  MAX_CENTS,
  moneyField,
  optional,
  phoneField,
  textField,
  timeZoneField,
} from "../basics/fields";
import { formatMoney } from "../basics/format";
import { priceFor, PRODUCTS, STRIPE_MINIMUM_CENTS } from "../catalog/products";
import { type ServiceId, serviceName } from "../catalog/services";
import { DEFAULT_SETTINGS } from "../settings/defaults";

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

/** Why Stripe would refuse a product at this hourly rate, or null if it would take them all. */
function stripeObjection(service: ServiceId, rateCents: number): string | null {
  const pricing = { rates: { ...DEFAULT_SETTINGS.rates, [service]: rateCents }, testMode: false };
  for (const product of PRODUCTS) {
    const price = priceFor(service, product, pricing);
    const outcome = `At that ${serviceName(service)} rate the ${product.name} would cost ${formatMoney(price)}`;
    if (price < STRIPE_MINIMUM_CENTS) {
      return `${outcome}, and Stripe takes no payment under ${formatMoney(STRIPE_MINIMUM_CENTS)}`;
    }
    if (price > MAX_CENTS) {
      return `${outcome}, and Stripe takes no payment over ${formatMoney(MAX_CENTS)}`;
    }
  }
  return null;
}

/** Undefined when the input was disabled, as it is in test mode. */
function rateField(service: ServiceId): z.ZodType<number | undefined, z.ZodTypeDef, unknown> {
  return moneyField(`${serviceName(service)} rate`)
    .superRefine((cents, context) => {
      const message = cents <= MAX_CENTS && stripeObjection(service, cents);
      if (message) context.addIssue({ code: "custom", message });
    })
    .optional();
}

export const settingsSchema = z.object({
  siteName: lineField("Site name", 80),
  siteUrl: optional(siteUrlField),
  adminEmail: emailField,
  phone: phoneField,
  address: lineField("Address"),
  timeZone: timeZoneField,
  enableRegistrations: checkboxField,
  legalName: optional(lineField("Legal name")),
  taxId: optional(lineField("Tax ID")),
  billingAddress: optional(textField("Billing address", 500)),
  invoiceInstructions: textField("Invoice instructions", 2000),
  offerInvoice: checkboxField,
  "web-development": rateField("web-development"),
  "ai-integration": rateField("ai-integration"),
  "crm-solutions": rateField("crm-solutions"),
  "business-strategy": rateField("business-strategy"),
  maxSessionLength: minutesField("Max session length", RANGES.maxSessionLength),
  defaultSessionPrice: moneyField("Default session price"),
  lowBalanceMinutes: minutesField("Low balance warning", RANGES.lowBalanceMinutes),
  attachmentQuotaMegabytes: integerField(
    "Attachment limit",
    RANGES.attachmentQuotaMegabytes,
  ).optional(),
  minPasswordLength: integerField("Minimum password length", RANGES.minPasswordLength),
});

export type SettingsForm = z.infer<typeof settingsSchema>;

export const timeoutSchema = z.object({
  idleMinutes: minutesField("Idle limit", RANGES.idleMinutes),
  absoluteHours: integerField("Absolute limit", RANGES.absoluteHours),
});

export type Timeouts = z.infer<typeof timeoutSchema>;

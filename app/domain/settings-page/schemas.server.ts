import { z } from "zod";
import type { Service } from "~/platform/db/client.server";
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
import { priceFor, type Rates, STRIPE_MINIMUM_CENTS } from "../catalog/products";
import { activeServices, soldProducts } from "../catalog/store.server";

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
function stripeObjection({ id, name, isSold }: Service, rateCents: number): string | null {
  if (!isSold) return null;
  const pricing = { rates: { [id]: rateCents }, testMode: false };
  for (const product of soldProducts()) {
    const price = priceFor(id, product, pricing);
    const outcome = `At that ${name} rate the ${product.name} would cost ${formatMoney(price)}`;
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
function rateField(service: Service): z.ZodType<number | undefined, z.ZodTypeDef, unknown> {
  return moneyField(`${service.name} rate`)
    .superRefine((cents, context) => {
      const message = cents <= MAX_CENTS && stripeObjection(service, cents);
      if (message) context.addIssue({ code: "custom", message });
    })
    .optional();
}

/** A rate's field is named by its service's id. */
function ratesSchema(): z.ZodType<{ rates: Rates }, z.ZodTypeDef, unknown> {
  const fields = activeServices().map((service) => [service.id, rateField(service)] as const);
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
  minPasswordLength: integerField("Minimum password length", RANGES.minPasswordLength),
});

export const settingsSchema = fixedFields.and(z.lazy(ratesSchema));

export type SettingsForm = z.infer<typeof settingsSchema>;

export const timeoutSchema = z.object({
  idleMinutes: minutesField("Idle limit", RANGES.idleMinutes),
  absoluteHours: integerField("Absolute limit", RANGES.absoluteHours),
});

export type Timeouts = z.infer<typeof timeoutSchema>;

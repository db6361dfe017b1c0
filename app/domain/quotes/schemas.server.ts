import { z } from "zod";
import { lineField, moneyField, optional, textField, wholePercentField } from "../basics/fields";
import { dateField } from "../basics/typed-date";
import type { Rates } from "../catalog/products";
import { type InvoiceForm, invoiceSchema } from "../invoice-editor/schema.server";

const depositField = optional(wholePercentField("Deposit", 99));

const termsSchema = z.object({
  expiresOn: dateField("Valid until").optional(),
  depositPercent: depositField.optional(),
});

export type QuoteForm = Pick<InvoiceForm, "client" | "lines" | "poNumber" | "note"> &
  z.infer<typeof termsSchema>;

export function quoteSchema(
  rates: Rates,
  sender: "person" | "program",
): z.ZodType<QuoteForm, z.ZodTypeDef, unknown> {
  return z.intersection(invoiceSchema(rates, sender, "A quote"), termsSchema);
}

export const acceptanceSchema = z.object({ name: lineField("Name") });

export const declineSchema = z.object({ reason: optional(textField("Reason", 2000)) });

/** The drafts that the page showed, which the new one replaces. */
export const billingSchema = z.object({ replaces: z.string().catch("") });

export const depositSchema = billingSchema
  .extend({ percent: depositField, amount: optional(moneyField("Amount")) })
  .refine(({ percent, amount }) => (percent === null) !== (amount === null), {
    path: ["percent"],
    message: "Give either a percentage or an amount",
  });

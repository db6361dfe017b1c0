import { z } from "zod";
import { ValidationError } from "./errors";
import type { Form } from "./form";

const integer = z
  .string()
  .regex(/^-?\d+$/, "must be an integer")
  .transform(Number);
const flag = z.enum(["true", "false"]);
const webUrl = z
  .string()
  .url()
  .regex(/^https?:/, "must be an http or https URL");

export function between(
  min: number,
  max: number = Number.MAX_SAFE_INTEGER,
): z.ZodType<number, z.ZodTypeDef, unknown> {
  return integer.pipe(z.number().min(min).max(max));
}

export function listOf<T extends z.ZodTypeAny>(
  item: T,
): z.ZodType<z.output<T>[], z.ZodTypeDef, unknown> {
  return z.record(z.string().regex(/^\d+$/), item).transform((items) => Object.values(items));
}

export const metadata = z
  .record(z.string().max(40), z.string().max(500))
  // An empty value unsets its key.
  .transform((pairs) => Object.entries(pairs).filter(([, value]) => value !== ""))
  .refine((pairs) => pairs.length <= 50, "can have at most 50 keys")
  .transform((pairs) => Object.fromEntries(pairs))
  .default({});

export const currencyCode = z
  .string()
  .regex(/^[a-z]{3}$/, "must be a lower-case ISO currency code");

const lineItem = z.strictObject({
  quantity: between(1),
  price_data: z.strictObject({
    currency: currencyCode,
    unit_amount: between(0),
    product_data: z.strictObject({
      name: z.string().min(1),
      description: z.string().min(1).optional(),
      images: listOf(webUrl).optional(),
      metadata,
    }),
  }),
});

export const noParams = z.strictObject({});

export const sessionRetrieveParams = z.strictObject({
  expand: listOf(z.enum(["payment_intent", "setup_intent.payment_method"])).optional(),
});

export const sessionCreateParams = sessionRetrieveParams.extend({
  mode: z.enum(["payment", "setup"]),
  currency: currencyCode.optional(),
  customer: z.string().optional(),
  custom_text: z
    .strictObject({ submit: z.strictObject({ message: z.string().max(1200) }) })
    .optional(),
  line_items: listOf(lineItem)
    .refine((items) => items.length <= 100, "can have at most 100 items")
    .optional(),
  success_url: webUrl,
  cancel_url: webUrl.optional(),
  client_reference_id: z.string().min(1).max(200).optional(),
  customer_email: z
    .string()
    .regex(/^[^\s@]+@[^\s@]+$/, "must be an e-mail address")
    .optional(),
  expires_at: integer.optional(),
  metadata,
  payment_intent_data: z
    .strictObject({
      description: z.string().max(1000).optional(),
      receipt_email: z.string().optional(),
      setup_future_usage: z.literal("off_session").optional(),
      statement_descriptor_suffix: z.string().max(22).optional(),
      metadata,
    })
    .optional(),
  managed_payments: z.strictObject({ enabled: flag }).optional(),
  // Valid at Stripe, and without effect here.
  adaptive_pricing: z.strictObject({ enabled: flag }).optional(),
  allow_promotion_codes: flag.optional(),
  allowed_payment_method_types: listOf(z.string()).optional(),
  billing_address_collection: z.enum(["auto", "required"]).optional(),
  customer_creation: z.enum(["always", "if_required"]).optional(),
  excluded_payment_method_types: listOf(z.string()).optional(),
  locale: z.string().optional(),
  submit_type: z.enum(["auto", "book", "donate", "pay"]).optional(),
  ui_mode: z.literal("hosted_page").optional(),
});

export const refundCreateParams = z.strictObject({
  payment_intent: z.string().optional(),
  charge: z.string().optional(),
  amount: between(1).optional(),
  reason: z.enum(["duplicate", "fraudulent", "requested_by_customer"]).optional(),
  metadata,
});

export const listParams = z.strictObject({
  payment_intent: z.string().optional(),
  created: z
    .strictObject({ gt: integer, gte: integer, lt: integer, lte: integer })
    .partial()
    .optional(),
  limit: between(1, 100).default("10"),
  starting_after: z.string().optional(),
  ending_before: z.string().optional(),
});

export const sessionListParams = listParams.extend({
  status: z.enum(["open", "complete", "expired"]).optional(),
  expand: listOf(z.literal("data.payment_intent")).optional(),
});

export type SessionCreateParams = z.output<typeof sessionCreateParams>;
export type RefundCreateParams = z.output<typeof refundCreateParams>;
export type ListParams = z.output<typeof listParams>;

export function parseParams<T extends z.ZodTypeAny>(schema: T, form: Form): z.output<T> {
  const parsed = schema.safeParse(form);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw issue ? toValidationError(issue) : parsed.error;
}

function toValidationError(issue: z.ZodIssue): ValidationError {
  if (issue.code === "unrecognized_keys") {
    const param = bracketed([...issue.path, ...issue.keys.slice(0, 1)]);
    const message = `Received unknown parameter: ${param}`;
    return new ValidationError(message, { code: "parameter_unknown", param });
  }
  const param = bracketed(issue.path);
  if (issue.code === "invalid_type" && issue.received === "undefined") {
    const message = `Missing required param: ${param}.`;
    return new ValidationError(message, { code: "parameter_missing", param });
  }
  return new ValidationError(`Invalid ${param}: ${issue.message}`, { param });
}

function bracketed([first, ...rest]: (string | number)[]): string {
  return String(first) + rest.map((segment) => `[${segment}]`).join("");
}

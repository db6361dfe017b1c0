/** Schemas for values as people type them, shared by every form and import. */
import { z } from "zod";
import { canonicalAddress } from "~/platform/email-address";
import { readCents } from "./typed-amount";

export const NAME_LIMIT = 200;
export const MESSAGE_LIMIT = 20_000;

export type Field<Value> = z.ZodType<Value, z.ZodTypeDef, unknown>;

// Control characters, and the invisible marks that come along when text is pasted.
const INVISIBLE = /(?![\n\t])\p{Cc}|[\u200b\ufeff\u202a-\u202e]/gu;

export function cleanText(value: unknown): string {
  if (typeof value !== "string") return "";
  return value.replace(/\r\n?/g, "\n").replace(INVISIBLE, "").normalize("NFC").trim();
}

export function cleanLine(value: unknown): string {
  return cleanText(value).replace(/\s+/g, " ");
}

function required(label: string, limit: number): z.ZodString {
  return z
    .string()
    .max(limit, `${label} must be at most ${limit.toLocaleString("en-US")} characters`)
    .min(1, `${label} is required`);
}

/** Whether a fault is that required text was left empty, whatever its message says. */
export function isMissingText(issue: z.ZodIssue): boolean {
  return issue.code === "too_small" && issue.type === "string" && issue.minimum === 1;
}

/** A required single line, such as a name or a subject. */
export function lineField(label: string, limit = NAME_LIMIT): Field<string> {
  return z.preprocess(cleanLine, required(label, limit));
}

/** Required text that may run over several lines. */
export function textField(label: string, limit = MESSAGE_LIMIT): Field<string> {
  return z.preprocess(cleanText, required(label, limit));
}

/** Lets a field be left blank, which gives null. */
export function optional<Value>(field: Field<Value>): Field<Value | null> {
  return z.preprocess((value) => (cleanText(value) ? value : null), field.nullable());
}

export const emailField: Field<string> = lineField("Email", 254)
  .transform(canonicalAddress)
  .pipe(z.string({ message: "Enter an email address such as name@example.com" }));

/** Kept as typed: any script's digits, with spaces, dots, brackets, + and an extension. */
export const phoneField: Field<string> = lineField("Phone", 60).refine(
  (phone) => phone === "" || (phone.match(/\p{Nd}/gu) ?? []).length >= 5,
  "Enter a phone number with its area code",
);

/** Never trimmed or altered. */
export function passwordField(label = "Password"): Field<string> {
  return z.preprocess((value) => value ?? "", required(label, 256));
}

/** An unticked box sends nothing. */
export const checkboxField: Field<boolean> = z
  .unknown()
  .transform((value) => value === "on" || value === "true");

export function choiceField<const Choice extends string>(
  choices: readonly Choice[],
  message: string,
): Field<Choice> {
  return z.custom<Choice>((value) => choices.includes(value as Choice), {
    message,
    fatal: false,
  });
}

export function integerField(label: string, range: { min: number; max: number }): Field<number> {
  const message = `${label} must be a whole number from ${range.min} to ${range.max}`;
  return z.preprocess(
    (value) => (/^-?\d+$/.test(cleanLine(value)) ? Number(cleanLine(value)) : undefined),
    z.number({ message }).min(range.min, message).max(range.max, message),
  );
}

/** A whole percentage from 1, with or without its sign. */
export function wholePercentField(label: string, max: number): Field<number> {
  return z.preprocess(
    (typed) => cleanLine(typed).normalize("NFKC").replace(/^%|%$/, ""),
    integerField(label, { min: 1, max }),
  );
}

/** An amount of the site's currency as typed, giving cents. */
export function moneyField(label: string): Field<number> {
  return z.unknown().transform((value, context) => {
    const reading = readCents(cleanLine(value), false);
    if ("cents" in reading) return reading.cents;
    context.addIssue({ code: "custom", message: `${label} ${reading.problem}`, fatal: true });
    return z.NEVER;
  });
}

export function isTimeZone(zone: string): boolean {
  try {
    new Intl.DateTimeFormat("en-US", { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}

export const timeZoneField: Field<string> = lineField("Time zone").refine(
  isTimeZone,
  "Choose a time zone from the list",
);

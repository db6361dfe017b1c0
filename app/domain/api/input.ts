/** Reads what a program sent, and names each field at fault. */
import { z } from "zod";
import { type FieldError, Problem } from "./problem";

const MAX_ERRORS = 50;
const MAX_QUOTED = 60;

/** `["lines", 0, "tax"]` → "lines[0].tax" */
function fieldAt(path: (string | number)[]): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return steps.join("").slice(1);
}

function withArticle(type: string): string {
  return `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`;
}

/** For the faults that a schema does not word itself. */
const wording: z.ZodErrorMap = (issue, { data, defaultError }) => {
  const field = fieldAt(issue.path) || "The body";
  if (data === undefined) return { message: `${field} is required` };
  switch (issue.code) {
    case "invalid_type":
      return { message: `${field} must be ${withArticle(issue.expected)}` };
    case "invalid_union":
      return { message: `${field} must be a string or a number` };
    case "invalid_enum_value":
      return { message: `${field} must be one of ${issue.options.join(", ")}` };
    default:
      return { message: issue.message ?? defaultError };
  }
};

function errorsOf(issue: z.ZodIssue): FieldError[] {
  if (issue.code !== "unrecognized_keys") {
    return [{ field: fieldAt(issue.path), message: issue.message }];
  }
  return issue.keys.slice(0, MAX_ERRORS).map((key) => {
    const field = fieldAt([...issue.path, key.slice(0, MAX_QUOTED)]);
    return { field, message: `${field} is not known here` };
  });
}

export function parseInput<Value>(
  schema: z.ZodType<Value, z.ZodTypeDef, unknown>,
  input: unknown,
): Value {
  const parsed = schema.safeParse(input, { errorMap: wording });
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.slice(0, MAX_ERRORS).flatMap(errorsOf).slice(0, MAX_ERRORS);
  const detail = errors.map(({ message }) => message.replace(/\.?$/, ".")).join(" ");
  throw new Problem(400, detail, { errors: errors.filter(({ field }) => field) });
}

/** Text that a body may leave out, or send as null. */
export function optionalText(description: string): z.ZodType<string | null | undefined> {
  return z.string().nullish().describe(description);
}

/** Only this spelling, since the site's own order of day and month can change. */
export function optionalDay(description: string): z.ZodType<string | null | undefined> {
  return z.string().date("Write a real day as YYYY-MM-DD").nullish().describe(description);
}

export const CLIENT_REFERENCE = "A client's id, or the email address of one of its people.";

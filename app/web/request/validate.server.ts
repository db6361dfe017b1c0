import { withZod } from "@remix-validated-form/with-zod";
import { z } from "zod";
import { isMissingText } from "~/domain/basics/fields";
import type { FormValues } from "../shared/messages";

export interface Faults {
  fieldErrors: Record<string, string>;
  /** Whether required text was left empty. */
  hasMissing: boolean;
}

type Validated<Values> = { data: Values; faults?: undefined } | { faults: Faults };

export async function validate<Values>(
  schema: z.ZodType<Values, z.ZodTypeDef, unknown>,
  values: FormValues,
): Promise<Validated<Values>> {
  let issues: z.ZodIssue[] = [];
  // `withZod` keeps only an issue's message, so the issues are noted on their way to it.
  const observed = z.unknown().transform(async (input, context) => {
    const result = await schema.safeParseAsync(input);
    if (result.success) return result.data;
    issues = result.error.issues;
    for (const issue of issues) context.addIssue(issue);
    return z.NEVER;
  });

  const { data, error } = await withZod(observed).validate(values);
  if (!error) return { data };
  return { faults: { fieldErrors: error.fieldErrors, hasMissing: issues.some(isMissingText) } };
}

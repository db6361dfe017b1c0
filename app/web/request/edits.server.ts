import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import type { FormValues } from "../shared/messages";
import {
  CHANGED_ELSEWHERE,
  parseSaved,
  SAVED_FIELD,
  type SavedValues,
} from "../shared/saved-values";

type Schema<Values> = z.ZodType<Values, z.ZodTypeDef, unknown>;

/** Browsers post every line break as CR LF. */
function asText(value: unknown): string {
  return (typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? ""))
    .replace(/\r\n?/g, "\n")
    .trim();
}

function conflictMessage(current: string): string {
  const change = current === "" ? "and is now empty" : `to "${current}"`;
  return `${CHANGED_ELSEWHERE}, ${change}. Save again to replace that with yours.`;
}

function mergeEdits(
  posted: FormValues,
  { seen, current }: { seen: SavedValues; current: SavedValues },
  context: z.RefinementCtx,
): FormValues {
  const merged = { ...posted };
  for (const [name, value] of Object.entries(current)) {
    const isCheckbox = typeof value === "boolean";
    // A disabled field sends nothing.
    if (!(name in seen) || (!isCheckbox && posted[name] === undefined)) continue;

    const typed = asText(isCheckbox ? checkboxField.parse(posted[name]) : posted[name]);
    const before = asText(seen[name]);
    const now = asText(value);
    if (typed === before) merged[name] = now;
    else if (now !== before && now !== typed) {
      context.addIssue({
        code: "custom",
        path: [name],
        message: conflictMessage(now),
        fatal: true,
      });
    }
  }
  return merged;
}

/**
 * Wraps the schema of an `EditForm`, so that an old page undoes nobody's change. A field that was
 * not edited takes the record's present value, and one that was also changed elsewhere is refused.
 * A post that does not say what it started from sets every field.
 */
export function onlyEdits<Values>(
  schema: Schema<Values>,
  readSaved: () => SavedValues | Promise<SavedValues>,
): Schema<Values> {
  return z.preprocess(async (input, context) => {
    const posted = input as FormValues;
    const seen = parseSaved(posted[SAVED_FIELD]);
    return seen ? mergeEdits(posted, { seen, current: await readSaved() }, context) : posted;
  }, schema);
}

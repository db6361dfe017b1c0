import { isDeepStrictEqual } from "node:util";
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

interface Merge {
  merged: FormValues;
  /** The present text of each field that was changed on both sides. */
  contested: Map<string, string>;
}

function mergeEdits(posted: FormValues, seen: SavedValues, current: SavedValues): Merge {
  const merged = { ...posted };
  const contested = new Map<string, string>();
  for (const [name, value] of Object.entries(current)) {
    const isCheckbox = typeof value === "boolean";
    // A disabled field sends nothing.
    if (!(name in seen) || (!isCheckbox && posted[name] === undefined)) continue;

    const typed = asText(isCheckbox ? checkboxField.parse(posted[name]) : posted[name]);
    const before = asText(seen[name]);
    const now = asText(value);
    if (typed === before) merged[name] = now;
    else if (now !== before && now !== typed) contested.set(name, now);
  }
  return { merged, contested };
}

/** "1,5" is no conflict with "1:30", which is how a form that is sent again finds its own change. */
async function refuseConflicts(
  schema: Schema<unknown>,
  { merged, contested }: Merge,
  context: z.RefinementCtx,
): Promise<void> {
  if (contested.size === 0) return;
  const asTyped = await schema.safeParseAsync(merged);
  for (const [name, now] of contested) {
    const asSaved = await schema.safeParseAsync({ ...merged, [name]: now });
    if (asTyped.success && isDeepStrictEqual(asTyped, asSaved)) continue;
    context.addIssue({ code: "custom", path: [name], message: conflictMessage(now), fatal: true });
  }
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
    if (!seen) return posted;
    const merge = mergeEdits(posted, seen, await readSaved());
    await refuseConflicts(schema, merge, context);
    return merge.merged;
  }, schema);
}

/** The length of a piece of work, as the timesheet reads and writes it. */
import { z } from "zod";
import { MINUTES_IN_DAY } from "../basics/days";
import { parseDuration } from "../basics/duration";
import { lineField } from "../basics/fields";
import { formatCount } from "../basics/format";

const EXAMPLES = "1:30, 1.5 or 90m";

/** 90 → "1:30" */
export function formatLength(minutes: number): string {
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/** Whole minutes, or what is wrong with the text. A bare number means hours. */
export function parseLength(typed: string, label: string, max: number): number | string {
  // Other trackers take ":30" for half an hour.
  const duration = parseDuration(typed.normalize("NFKC").replace(/^\s*:/, "0:"), "hours");
  if (!duration) return `${label} must be a length of time, such as ${EXAMPLES}`;
  if ("doubtful" in duration) {
    return `${label} is unclear: ${duration.doubtful} could be thousands or a decimal. Write it like ${EXAMPLES}`;
  }
  const minutes = Math.round(duration.minutes);
  if (minutes <= max) return minutes;
  const limit = `${label} can be at most ${formatCount(max / 60, "hour")}`;
  return /^[\d\s]+$/.test(typed)
    ? `${limit}. A bare number means hours: for minutes, write ${typed.trim()}m`
    : limit;
}

export function lengthField(
  label: string,
  max = MINUTES_IN_DAY,
): z.ZodType<number, z.ZodTypeDef, unknown> {
  return lineField(label).transform((typed, context) => {
    const length = parseLength(typed, label, max);
    if (typeof length === "number" && length > 0) return length;
    context.addIssue({
      code: "custom",
      message: typeof length === "string" ? length : `${label} must be at least one minute`,
    });
    return z.NEVER;
  });
}

import { z } from "zod";
import { lineField, optional } from "../basics/fields";

const MAX_REMINDERS = 6;
const LATEST_DAY = 365;
const PROBLEM = `Enter up to ${MAX_REMINDERS} numbers of days from 1 to ${LATEST_DAY}, such as 1, 7, 14`;

/** "7, 1 and 14" → [1, 7, 14]. Blank means no reminders. */
export const reminderDaysField: z.ZodType<number[], z.ZodTypeDef, unknown> = optional(
  lineField("Reminder days"),
)
  .transform((typed) =>
    (typed ?? "")
      .split(/[\s,;]|and/)
      .filter(Boolean)
      .map(Number),
  )
  .refine(
    (days) =>
      days.length <= MAX_REMINDERS &&
      days.every((day) => Number.isInteger(day) && day >= 1 && day <= LATEST_DAY),
    PROBLEM,
  )
  .transform((days) => [...new Set(days)].sort((a, b) => a - b));

/** "1, 7 and 14 days after the due date" */
export function describeReminderDays(days: number[]): string {
  const list = new Intl.ListFormat("en-GB").format(days.map(String));
  return `${list} ${list === "1" ? "day" : "days"} after the due date`;
}

/** Dates, times of day and opening hours as people type them. */
import { z } from "zod";
import { lineField } from "../fields";
import type { OpenHours } from "../settings/defaults";
import { isDate, MINUTES_IN_DAY } from "./days";

type Field<Value> = z.ZodType<Value, z.ZodTypeDef, unknown>;
type Span = Omit<OpenHours, "weekday">;

const NOON = 12 * 60;
const MERIDIEM = /[ap]\.? ?m?\.?$/i;

/** "9", "09:30", "9.30 pm" or "24:00" → minutes after midnight. */
function parseClock(text: string): number | null {
  const spelled = text.toLowerCase().replace("noon", "12pm").replace("midnight", "12am");
  const match = /^(\d{1,2})(?:[:.]?([0-5]\d)(?::00)?)? ?(?:([ap])\.? ?m?\.?)?$/.exec(spelled);
  if (!match) return null;
  const hour = Number(match[1]);
  const minute = Number(match[2] ?? 0);
  if (!match[3]) return hour * 60 + minute <= MINUTES_IN_DAY ? hour * 60 + minute : null;
  if (hour < 1 || hour > 12) return null;
  return (hour % 12) * 60 + minute + (match[3] === "p" ? NOON : 0);
}

/** 570 → "9:30 AM" */
function formatClock(minutes: number): string {
  const hour = Math.floor(minutes / 60) % 24;
  return `${hour % 12 || 12}:${String(minutes % 60).padStart(2, "0")} ${hour < 12 ? "AM" : "PM"}`;
}

function parseSpan(text: string): Span | null {
  const [from = "", to = "", extra] = text.trim().split(/ ?(?:[-–—]|to) ?/i);
  const start = parseClock(from);
  const end = parseClock(to);
  if (start === null || end === null || extra !== undefined) return null;
  const toMinute = end || MINUTES_IN_DAY;
  // In "1-5pm" the "pm" covers both.
  const sharesPm = /p/i.test(to) && !MERIDIEM.test(from) && !from.startsWith("0");
  const fromMinute = sharesPm && start + NOON < toMinute ? start + NOON : start;
  return { fromMinute, toMinute };
}

export function formatSpans(spans: Span[]): string {
  return spans
    .map(({ fromMinute, toMinute }) => `${formatClock(fromMinute)} - ${formatClock(toMinute)}`)
    .join(", ");
}

/** One day's hours, such as "9am-12pm, 13:00-18:00". Blank means closed. */
export function spansField(label: string): Field<Span[]> {
  const text = z.preprocess((value) => String(value ?? "").trim() || "closed", lineField(label));
  return text.transform((typed, context) => {
    const parts = /^closed$/i.test(typed) ? [] : typed.split(/[,;&]| and /i);
    return parts
      .filter((part) => part.trim())
      .flatMap((part) => {
        const span = parseSpan(part);
        if (span && span.fromMinute < span.toMinute) return span;
        const problem = span ? "ends before it starts" : "is not a range of times";
        const message = `${label}: "${part.trim()}" ${problem}. Write it like 9am-5pm or 9:00-17:00`;
        context.addIssue({ code: "custom", message });
        return [];
      });
  });
}

/** A time of day, giving minutes after midnight. */
export function clockField(label: string): Field<number> {
  return lineField(label)
    .transform(parseClock)
    .pipe(z.number({ message: `${label} must be a time such as 14:30` }));
}

export function dateField(label: string): Field<string> {
  return lineField(label).pipe(
    z.string().refine(isDate, `${label} must be a date such as 2027-03-16`),
  );
}

export function instantField(message: string): Field<Date> {
  return z
    .string({ message })
    .trim()
    .datetime({ offset: true, message })
    .transform((text) => new Date(text))
    .refine((instant) => !Number.isNaN(instant.getTime()), message);
}

/** A web address. One pasted without its scheme, or as `webcal:`, is taken to be https. */
export function addressField(label: string): Field<string> {
  const message = `${label} must be a web address such as https://example.com/page`;
  return lineField(label, 2000)
    .transform((text) => text.replace(/^webcals?:/i, "https:"))
    .transform((text) => (/^[a-z][\w+-]*:/i.test(text) ? text : `https://${text}`))
    .pipe(
      z.string().refine((text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text), message),
    )
    .transform((text) => new URL(text).href);
}

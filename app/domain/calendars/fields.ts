/** Dates, times of day and opening hours as people type them. */
import { z } from "zod";
import { isDate } from "../basics/days";
import { type Field, lineField } from "../basics/fields";
import { dateField } from "../basics/typed-date";
import { parseClock } from "./clock";
import { parseOpeningHours, type Span } from "./opening-hours";

/** One day's hours, such as "9am-12pm, 13:00-18:00". Blank means closed. */
export function spansField(label: string): Field<Span[]> {
  const text = z.preprocess((value) => String(value ?? "").trim() || "closed", lineField(label));
  return text.transform((typed, context) => {
    const reading = parseOpeningHours(typed);
    if ("spans" in reading) return reading.spans;
    context.addIssue({ code: "custom", message: `${label}: ${reading.problem}` });
    return [];
  });
}

/** A time of day, giving minutes after midnight. */
export function clockField(label: string): Field<number> {
  return lineField(label)
    .transform((text) => parseClock(text)?.minute)
    .pipe(z.number({ message: `${label} must be a time such as 14:30` }));
}

/** A day that a calendar can show. */
export function calendarDayField(label: string): Field<string> {
  return dateField(label).refine(isDate, `${label} must be in a year from 2000 to 2999`);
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

import { z } from "zod";
import { minutesField } from "../basics/duration";
import { choiceField, integerField, lineField, optional } from "../basics/fields";
import { addressField, clockField, dateField, spansField } from "./fields";

export const MAX_HORIZON_DAYS = 365;

/** Each field is named after its day: 1 is Monday and 7 is Sunday. */
export const weeklyHoursSchema = z
  .object({
    day1: spansField("Monday"),
    day2: spansField("Tuesday"),
    day3: spansField("Wednesday"),
    day4: spansField("Thursday"),
    day5: spansField("Friday"),
    day6: spansField("Saturday"),
    day7: spansField("Sunday"),
  })
  .transform((days) => ({
    weeklyHours: Object.values(days).flatMap((spans, index) =>
      spans.map((span) => ({ weekday: index + 1, ...span })),
    ),
  }));

export const bookingRulesSchema = z
  .object({
    bufferMinutes: minutesField("Buffer", { min: 0, max: 240 }),
    minimumNoticeHours: integerField("Minimum notice", { min: 0, max: 720 }),
    horizonDays: integerField("Booking horizon", { min: 1, max: MAX_HORIZON_DAYS }),
    cancellationNoticeHours: integerField("Cancellation notice", { min: 0, max: 720 }),
    meetingLink: optional(addressField("Meeting link")),
  })
  .refine((rules) => rules.minimumNoticeHours < rules.horizonDays * 24, {
    path: ["horizonDays"],
    message: "Booking horizon must be longer than the minimum notice, or nothing can be booked",
  });

export const daysOffSchema = z.object({
  firstDay: dateField("First day"),
  lastDay: optional(dateField("Last day")),
  title: optional(lineField("Reason")),
});

export const eventSchema = z.object({
  kind: choiceField(["internal", "blocked"], "Choose a type"),
  title: lineField("Title"),
  date: dateField("Date"),
  from: clockField("Start"),
  to: clockField("End"),
});

export const busyCalendarSchema = z.object({
  url: addressField("Secret address"),
  name: optional(lineField("Name")),
});

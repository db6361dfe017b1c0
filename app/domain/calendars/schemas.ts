import { z } from "zod";
import { minutesField } from "../basics/duration";
import {
  checkboxField,
  choiceField,
  integerField,
  lineField,
  optional,
  timeZoneField,
} from "../basics/fields";
import { addressField, calendarDayField, clockField, spansField } from "./fields";
import { SERVICE_BOX } from "./names";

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

export const meetingLinkSchema = z.object({ meetingLink: optional(addressField("Meeting link")) });

const ruleFields = z.object({
  bufferMinutes: minutesField("Buffer", { min: 0, max: 240 }),
  minimumNoticeHours: integerField("Minimum notice", { min: 0, max: 720 }),
  horizonDays: integerField("Booking horizon", { min: 1, max: MAX_HORIZON_DAYS }),
  cancellationNoticeHours: integerField("Cancellation notice", { min: 0, max: 720 }),
});

export const agencyRulesSchema = ruleFields.refine(
  (rules) => rules.minimumNoticeHours < rules.horizonDays * 24,
  {
    path: ["horizonDays"],
    message: "Booking horizon must be longer than the minimum notice, or nothing can be booked",
  },
);

/** On a site of one, a single form has both. */
export const bookingRulesSchema = agencyRulesSchema.and(meetingLinkSchema);

export const profileSchema = z
  .object({ isBookable: checkboxField, timeZone: optional(timeZoneField) })
  .catchall(checkboxField)
  .transform(({ isBookable, timeZone, ...boxes }) => ({
    isBookable,
    timeZone,
    services: Object.entries(boxes).flatMap(([name, isTicked]) =>
      isTicked && name.startsWith(SERVICE_BOX) ? name.slice(SERVICE_BOX.length) : [],
    ),
  }));

export const daysOffSchema = z.object({
  firstDay: calendarDayField("First day"),
  lastDay: optional(calendarDayField("Last day")),
  title: optional(lineField("Reason")),
});

export const eventSchema = z.object({
  kind: choiceField(["internal", "blocked"], "Choose a type"),
  title: lineField("Title"),
  date: calendarDayField("Date"),
  from: clockField("Start"),
  to: clockField("End"),
});

export const busyCalendarSchema = z.object({
  url: addressField("Secret address"),
  name: optional(lineField("Name")),
});

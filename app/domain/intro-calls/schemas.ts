import { z } from "zod";
import { minutesField } from "../basics/duration";
import { checkboxField, integerField, textField } from "../basics/fields";
import { instantField } from "../calendars/fields";
import { senderSchema } from "../leads/schemas";
import { HOST_BOX } from "./names";

export const timeSchema = z.object({ startsAt: instantField("Choose a time") });

export const callRequestSchema = timeSchema
  .merge(senderSchema)
  .extend({ topic: textField("Topic", 2000) });

export type CallRequest = z.infer<typeof callRequestSchema>;

/** The time that the page gave the call, so that an old page changes nothing unawares. */
export const shownTimeSchema = z.object({
  shownStartsAt: instantField("Please reload the page").optional(),
});

export const introSettingsSchema = z
  .object({
    enabled: checkboxField,
    minutes: minutesField("Length", { min: 10, max: 120 }),
    mostPerDay: integerField("Most calls a day", { min: 1, max: 50 }),
  })
  .passthrough()
  .transform(({ enabled, minutes, mostPerDay, ...boxes }) => ({
    enabled,
    minutes,
    mostPerDay,
    calendarIds: Object.keys(boxes)
      .filter((name) => name.startsWith(HOST_BOX) && checkboxField.parse(boxes[name]))
      .map((name) => name.slice(HOST_BOX.length)),
  }));

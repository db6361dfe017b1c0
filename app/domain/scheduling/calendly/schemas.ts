import { z } from "zod";
import { checkboxField, lineField, optional } from "../../basics/fields";
import { addressField } from "../../calendars/fields";
import { isCalendlyAddress } from "./links";

function calendlyLink(minutes: number): z.ZodType<string | null, z.ZodTypeDef, unknown> {
  const label = `${minutes}-minute link`;
  const message = `${label} must begin with https://calendly.com/`;
  return optional(addressField(label).pipe(z.string().refine(isCalendlyAddress, message)));
}

export const calendlySchema = z.object({
  enabled: checkboxField,
  link15: calendlyLink(15),
  link30: calendlyLink(30),
  link45: calendlyLink(45),
  link60: calendlyLink(60),
  /** Asked only of a team. */
  calendarId: lineField("Calendar").optional(),
});

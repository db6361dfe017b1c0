import { z } from "zod";
import {
  choiceField,
  emailField,
  lineField,
  optional,
  phoneField,
  textField,
} from "../basics/fields";
import { INQUIRY_CATEGORIES } from "./categories";
import { LEAD_STATUSES } from "./lead";

const categoryField = lineField("Service category").refine(
  (id) => id === "" || INQUIRY_CATEGORIES.some((category) => category.id === id),
  "Choose a service category from the list",
);

export const inquirySchema = z
  .object({
    firstName: lineField("First name"),
    lastName: lineField("Last name"),
    email: emailField,
    phone: phoneField,
    company: optional(lineField("Company")),
    serviceCategory: categoryField,
    specificService: optional(lineField("Specific service")),
    message: optional(textField("Message")),
    /** The honeypot. Whatever it holds, the sender is told nothing about it. */
    website: z.unknown().transform(Boolean),
  })
  .superRefine(({ serviceCategory, specificService }, context) => {
    const category = INQUIRY_CATEGORIES.find(({ id }) => id === serviceCategory);
    if (!category || !specificService || category.services.includes(specificService)) return;
    context.addIssue({
      code: "custom",
      path: ["specificService"],
      message: `Choose a service listed under ${category.name}, or change the category`,
    });
  });

export type Inquiry = z.infer<typeof inquirySchema>;

export const leadUpdateSchema = z.object({
  status: choiceField(LEAD_STATUSES, "Choose a status from the list"),
  notes: optional(textField("Notes")),
});

export type LeadUpdate = z.infer<typeof leadUpdateSchema>;

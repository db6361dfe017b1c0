import { z } from "zod";
import {
  choiceField,
  emailField,
  lineField,
  optional,
  phoneField,
  textField,
} from "../basics/fields";
import { inquiryCategories } from "./categories.server";
import { LEAD_STATUSES } from "./lead";

const categoryField = lineField("Service category").refine(
  (id) => id === "" || inquiryCategories().some((category) => category.id === id),
  "Choose a service category from the list",
);

/** What every public form that makes a lead asks. */
export const senderSchema = z.object({
  firstName: lineField("First name"),
  lastName: lineField("Last name"),
  email: emailField,
  /** The honeypot. Whatever it holds, the sender is told nothing about it. */
  website: z.unknown().transform(Boolean),
});

export const inquirySchema = senderSchema
  .extend({
    phone: phoneField,
    company: optional(lineField("Company")),
    serviceCategory: categoryField,
    specificService: optional(lineField("Specific service")),
    message: optional(textField("Message")),
  })
  .superRefine(({ serviceCategory, specificService }, context) => {
    const category = inquiryCategories().find(({ id }) => id === serviceCategory);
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

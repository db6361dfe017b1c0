import { z } from "zod";
import { choiceField, lineField, optional, textField } from "../basics/fields";
import { categoryOf, ticketCategories, ticketServiceName } from "./services.server";
import { PRIORITIES, STATUSES } from "./ticket";

const priorityField = choiceField(PRIORITIES, "Choose a priority from the list");
const statusField = choiceField(STATUSES, "Choose a status from the list");

/** The form always sends a category and a service. A program may leave both out. */
export const newTicketSchema = z
  .object({
    category: z
      .custom<string>((typed) => ticketCategories().some(({ value }) => value === typed), {
        message: "Service category is required",
        fatal: false,
      })
      .optional(),
    service: z
      .custom<string>(categoryOf, { message: "Specific service is required", fatal: false })
      .default("general-support"),
    priority: priorityField.default("medium"),
    subject: lineField("Subject"),
    description: textField("Description"),
  })
  .superRefine(({ category, service }, context) => {
    // Without script, the list of services cannot follow the category.
    const home = categoryOf(service);
    if (!category || !home || home.value === category) return;
    context.addIssue({
      code: "custom",
      path: ["service"],
      message: `${ticketServiceName(service)} belongs to ${home.label}. Change the category or the service`,
    });
  });

export const replySchema = z.object({ message: textField("Message") });

export const savedReplySchema = z.object({
  title: lineField("Title", 80),
  text: textField("Text", 4000),
});

export const insertionSchema = z.object({
  savedReplyId: lineField("Saved reply"),
  message: optional(textField("Message")),
});

export const noteSchema = z.object({ note: textField("Note") });

export const clientChangeSchema = z.object({ status: statusField, priority: priorityField });

export const staffChangeSchema = clientChangeSchema.extend({
  assigneeId: optional(lineField("Assignee")),
});

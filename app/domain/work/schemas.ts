import { z } from "zod";
import { checkboxField, lineField, optional } from "../basics/fields";
import { dateField } from "../basics/typed-date";
import { optionalWorkNoteField } from "../sessions/fields";
import { lengthField } from "./length";

const MAX_BUDGET_MINUTES = 100_000 * 60;

const subjectFields = {
  client: optional(lineField("Client", 254)),
  project: optional(lineField("Project")),
};

export const entrySchema = z
  .object({
    ...subjectFields,
    service: lineField("Service"),
    date: dateField("Date"),
    duration: lengthField("Duration"),
    note: optionalWorkNoteField,
    notCharged: checkboxField,
    staff: optional(lineField("Member of staff")),
    ticket: optional(lineField("Ticket")),
  })
  .transform(({ project, duration, notCharged, staff, ticket, ...fields }) => ({
    ...fields,
    projectId: project,
    minutes: duration,
    isNotCharged: notCharged,
    staffId: staff,
    ticketId: ticket,
  }));

export const timerDetailsSchema = z
  .object({
    ...subjectFields,
    service: optional(lineField("Service")),
    note: optionalWorkNoteField,
    notCharged: checkboxField,
  })
  .transform(({ project, notCharged, ...fields }) => ({
    ...fields,
    projectId: project,
    isNotCharged: notCharged,
  }));

export const gridRowSchema = z
  .object({ ...subjectFields, service: lineField("Service") })
  .transform(({ project, ...fields }) => ({ ...fields, projectId: project }));

export const projectSchema = z
  .object({
    client: subjectFields.client,
    name: lineField("Name", 120),
    budget: optional(lengthField("Budget", MAX_BUDGET_MINUTES)),
    archived: checkboxField,
  })
  .transform(({ budget, archived, ...fields }) => ({
    ...fields,
    budgetMinutes: budget,
    isArchived: archived,
  }));

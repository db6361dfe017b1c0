import { z } from "zod";
import { db } from "~/platform/db/client.server";
import type { ApiKey } from "../../access/principal";
import { authorize } from "../../access/scope";
import { DomainError } from "../../basics/errors";
import { optional, phoneField } from "../../basics/fields";
import { idsOf } from "../../catalog/services";
import { GENERAL, inquiryCategories } from "../../leads/categories.server";
import { LEAD_STATUSES } from "../../leads/lead";
import { receiveInquiry } from "../../leads/receive.server";
import { inquirySchema } from "../../leads/schemas";
import { optionalText, parseInput } from "../input";
import {
  type Creation,
  IDENTITY,
  instant,
  type Loaded,
  type Resource,
  text,
  textOrNull,
} from "../resource";

const schema = z.lazy(() =>
  z.object({
    ...IDENTITY,
    firstName: text,
    lastName: text,
    email: text,
    phone: textOrNull,
    company: textOrNull,
    serviceCategory: text,
    specificService: textOrNull,
    message: textOrNull,
    sourcePath: textOrNull.describe("The page from which the visitor came."),
    campaign: textOrNull.describe("The visit's `utm_campaign`."),
    campaignSource: textOrNull.describe("Its `utm_source`."),
    campaignMedium: textOrNull.describe("Its `utm_medium`."),
    status: z.enum(LEAD_STATUSES),
    notes: textOrNull.describe("For staff alone."),
    clientId: textOrNull.describe("The client that it became."),
    createdAt: instant,
  }),
);

async function load(_actor: ApiKey, ids: string[]): Promise<Loaded<typeof schema>[]> {
  const rows = await db.lead.findMany({ where: { id: { in: ids } } });
  return rows.map((lead) => ({
    id: lead.id,
    firstName: lead.firstName,
    lastName: lead.lastName,
    email: lead.email,
    phone: lead.phone || null,
    company: lead.company,
    serviceCategory: lead.serviceCategory,
    specificService: lead.specificService,
    message: lead.message,
    sourcePath: lead.sourcePath,
    campaign: lead.campaign,
    campaignSource: lead.campaignSource,
    campaignMedium: lead.campaignMedium,
    status: lead.status,
    notes: lead.notes,
    clientId: lead.clientId,
    createdAt: lead.createdAt.toISOString(),
  }));
}

export const leads: Resource = {
  name: "Lead",
  noun: "lead",
  permission: "leads.handle",
  schema,
  changes: () => "leads",
  table: "Lead",
  load,
};

const body = z.lazy(() =>
  z.strictObject({
    firstName: text,
    lastName: text,
    email: text,
    phone: optionalText("With its area code."),
    company: optionalText("Where they work."),
    serviceCategory: optionalText("The id of a category of the contact form, or `general`."),
    specificService: optionalText("The service that they asked about."),
    message: optionalText("What they wrote."),
  }),
);

function chosenCategory(named: string | null | undefined): string {
  const category = named?.trim() || GENERAL.id;
  const known = new Set([GENERAL.id, ...idsOf(inquiryCategories())]);
  if (known.has(category)) return category;
  throw new DomainError(`serviceCategory must be one of ${[...known].join(", ")}.`, {
    field: "serviceCategory",
  });
}

export const newLead: Creation<typeof body> = {
  name: "NewLead",
  summary: "Add a lead",
  description: "As with the contact form, the agency and the sender are both emailed.",
  permission: "leads.handle",
  body,
  create(actor, { serviceCategory, ...fields }) {
    authorize(actor, "leads.handle");
    // Another site's form may not ask for a phone, and has its own names for services.
    const rules = inquirySchema
      .innerType()
      .omit({ serviceCategory: true })
      .extend({ phone: optional(phoneField) });
    const { phone, ...inquiry } = parseInput(rules, fields);
    return receiveInquiry(actor, {
      ...inquiry,
      phone: phone ?? "",
      serviceCategory: chosenCategory(serviceCategory),
    });
  },
};

import { fullName } from "../../basics/format";
import { categoryName } from "../../leads/categories.server";
import { leadPath } from "../../leads/lead";
import { siteUrl } from "../../settings/store.server";
import type { Describe } from "./occurrence";

export const describeLead: Describe = async (reader, { subjectId }) => {
  const lead = await reader.lead.findUnique({ where: { id: subjectId ?? "" } });
  if (!lead || lead.status === "spam") return null;
  const { id: leadId, firstName, lastName, email, company, serviceCategory } = lead;
  const phone = lead.phone || null;
  const url = siteUrl(leadPath(leadId));
  const sender = fullName(lead) + (company ? ` (${company})` : "");
  return {
    data: { leadId, firstName, lastName, email, phone, company, serviceCategory, url },
    summary: `New lead from ${sender}: ${categoryName(serviceCategory)}`,
    about: { leadId },
  };
};

/** Converting a lead, on its page. */
import type { TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { clientPath } from "~/domain/accounts/client-label";
import { checkboxField } from "~/domain/basics/fields";
import { readLeadCall } from "~/domain/intro-calls/staff-page.server";
import { leadPath, type LeadStatus } from "~/domain/leads/lead";
import { convertLead } from "~/domain/quotes/convert-lead.server";
import { saleOfLead } from "~/domain/quotes/lead-history.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { form, type FormHandler } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess, redirectWithToast } from "../request/toast.server";

const conversionSchema = z.object({ invite: checkboxField, asNewClient: checkboxField });

export function convertLeadForm(leadId: string): FormHandler<TypedResponse<never>> {
  return form(conversionSchema, async (values, { actor }) => {
    const clientId = await convertLead({ actor, leadId, ...values });
    const waits = values.invite && !isMailConfigured();
    return redirectWithSuccess(
      clientPath(clientId),
      `The lead is won, and belongs to this client.${waits ? " Any invitation waits until SMTP_URL is set." : ""}`,
    );
  });
}

/** The lead stays open if a step is left: converting a won one, or cancelling a dropped one's call. */
export async function redirectAfterLeadUpdate(
  { actor, param, url }: Visit,
  status: LeadStatus,
): Promise<TypedResponse<never>> {
  const id = param("leadId");
  const isDropped = status === "spam" || status === "lost";
  if (isDropped && (await readLeadCall(actor, id))?.stage === "booked") {
    return redirectWithToast(leadPath(id) + url.search, {
      title: "Lead Updated",
      description:
        "Its intro call stays in the calendar, with its reminders, until it is cancelled.",
    });
  }
  const staysOpen = status === "won" && !(await saleOfLead(actor, id)).client;
  const path = staysOpen ? leadPath(id) : "/admin/leads";
  return redirectWithSuccess(path + url.search, "Lead updated successfully");
}

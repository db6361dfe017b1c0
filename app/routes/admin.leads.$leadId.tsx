import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { readLead, updateLead } from "~/domain/leads/inbox.server";
import { leadUpdateSchema } from "~/domain/leads/schemas";
import { LEAD_STATUS_LABELS, LEAD_STATUSES } from "~/domain/leads/lead";
import { LeadBadges } from "~/ui/admin/leads/lead-status";
import { LeadSummary } from "~/ui/admin/leads/lead-summary";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { SelectField, TextArea } from "~/ui/kit/field";
import { Form } from "~/ui/kit/form";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { redirectWithSuccess } from "~/web/toast.server";

export const loader = guard("admin", async ({ param }) => json(await readLead(param("leadId"))));

export const action = guard("admin", (visit) =>
  handleForm(visit, leadUpdateSchema, async (values, { actor }) => {
    await updateLead({ actor, id: visit.param("leadId"), ...values });
    return redirectWithSuccess(`/admin/leads${visit.url.search}`, "Lead updated successfully");
  }),
);

export default function LeadDialog(): ReactNode {
  const lead = useLoaderData<typeof loader>();
  return (
    <Dialog title={lead.name} description={<LeadBadges lead={lead} />}>
      <LeadSummary lead={lead} />
      <Form keepScroll>
        <SelectField
          name="status"
          label="Status"
          options={LEAD_STATUSES.map((value) => ({ value, label: LEAD_STATUS_LABELS[value] }))}
          defaultValue={lead.status}
        />
        <TextArea
          name="notes"
          label="Notes"
          hint="Only admins see these."
          rows={3}
          defaultValue={lead.notes ?? ""}
        />
        <SaveActions />
      </Form>
    </Dialog>
  );
}

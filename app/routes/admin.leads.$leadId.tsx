import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { readLead, updateLead } from "~/domain/leads/inbox.server";
import { LEAD_STATUS_LABELS, LEAD_STATUSES } from "~/domain/leads/lead";
import { type LeadUpdate, leadUpdateSchema } from "~/domain/leads/schemas";
import { LeadBadges } from "~/ui/admin/leads/lead-status";
import { LeadSummary } from "~/ui/admin/leads/lead-summary";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { SelectField, TextArea } from "~/ui/kit/field";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:leads.handle", async ({ actor, param }) =>
  json(await readLead(actor, param("leadId"))),
);

function editablePart({ status, notes }: LeadUpdate): LeadUpdate {
  return { status, notes };
}

export const action = guard("staff:leads.handle", (visit) => {
  const id = visit.param("leadId");
  const schema = onlyEdits(leadUpdateSchema, async () =>
    editablePart(await readLead(visit.actor, id)),
  );
  return handleForm(visit, schema, async (values, { actor }) => {
    await updateLead({ actor, id, ...values });
    return redirectWithSuccess(`/admin/leads${visit.url.search}`, "Lead updated successfully");
  });
});

export default function LeadDialog(): ReactNode {
  const lead = useLoaderData<typeof loader>();
  return (
    <Dialog title={lead.name} description={<LeadBadges lead={lead} />}>
      <LeadSummary lead={lead} />
      <EditForm saved={editablePart(lead)} keepScroll>
        <SelectField
          name="status"
          label="Status"
          options={LEAD_STATUSES.map((value) => ({ value, label: LEAD_STATUS_LABELS[value] }))}
        />
        <TextArea name="notes" label="Notes" hint="Only staff see these." rows={3} />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}

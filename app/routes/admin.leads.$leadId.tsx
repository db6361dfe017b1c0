import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { readLeadCall } from "~/domain/intro-calls/staff-page.server";
import { readLead, updateLead } from "~/domain/leads/inbox.server";
import { LEAD_STATUS_LABELS, LEAD_STATUSES } from "~/domain/leads/lead";
import { type LeadUpdate, leadUpdateSchema } from "~/domain/leads/schemas";
import { saleOfLead } from "~/domain/quotes/lead-history.server";
import { CallNotice } from "~/ui/admin/leads/call-notice";
import { LeadBadges } from "~/ui/admin/leads/lead-status";
import { LeadSummary } from "~/ui/admin/leads/lead-summary";
import { LeadSalePanel } from "~/ui/admin/quotes/lead-sale";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { SelectField, TextArea } from "~/ui/kit/field";
import { convertLeadForm, redirectAfterLeadUpdate } from "~/web/pages/lead-sale.server";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:leads.handle", async ({ actor, param }) =>
  json({
    ...(await readLead(actor, param("leadId"))),
    call: await readLeadCall(actor, param("leadId")),
    sale: await saleOfLead(actor, param("leadId")),
  }),
);

function editablePart({ status, notes }: LeadUpdate): LeadUpdate {
  return { status, notes };
}

export const action = guard("staff:leads.handle", (visit) => {
  const id = visit.param("leadId");
  const schema = onlyEdits(leadUpdateSchema, async () =>
    editablePart(await readLead(visit.actor, id)),
  );
  return handleForms(visit, {
    update: form(schema, async (values, { actor }) => {
      await updateLead({ actor, id, ...values });
      return redirectAfterLeadUpdate(visit, values.status);
    }),
    convert: convertLeadForm(id),
  });
});

export default function LeadDialog(): ReactNode {
  const lead = useLoaderData<typeof loader>();
  return (
    <Dialog title={lead.name} description={<LeadBadges lead={lead} />}>
      {lead.call && (
        <div className="mb-5">
          <CallNotice call={lead.call} leadId={lead.id} />
        </div>
      )}
      <LeadSummary lead={lead} />
      <LeadSalePanel lead={lead} sale={lead.sale} />
      <EditForm saved={editablePart(lead)} keepScroll>
        <SelectField
          name="status"
          label="Status"
          hint={
            lead.call?.stage === "booked"
              ? "Marking it as spam or lost does not cancel the intro call."
              : undefined
          }
          options={LEAD_STATUSES.map((value) => ({ value, label: LEAD_STATUS_LABELS[value] }))}
        />
        <TextArea name="notes" label="Notes" hint="Only staff see these." rows={3} />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}

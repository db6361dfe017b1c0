import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { deleteLeadWithCalls } from "~/domain/intro-calls/change.server";
import { readLeadCall } from "~/domain/intro-calls/staff-page.server";
import { readLead } from "~/domain/leads/inbox.server";
import { holdsQuotes } from "~/domain/quotes/lead-history.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:leads.handle", async ({ actor, param }) => {
  const { name } = await readLead(actor, param("leadId"));
  const call = await readLeadCall(actor, param("leadId"));
  const hasQuotes = await holdsQuotes(actor, param("leadId"));
  return json({ name, hasCall: call?.stage === "booked", hasQuotes });
});

export const action = guard("staff:leads.handle", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    await deleteLeadWithCalls({ actor, id: visit.param("leadId") });
    return redirectWithSuccess(`/admin/leads${visit.url.search}`, "Lead deleted successfully");
  }),
);

export default function DeleteLead(): ReactNode {
  const { name, hasCall, hasQuotes } = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
      title="Delete Lead"
      question={`Are you sure you want to delete the inquiry from ${name}? This action cannot be undone.`}
      confirmLabel="Delete Lead"
      busyLabel="Deleting..."
    >
      {hasCall && <p>Their intro call is cancelled too, and they get an email saying so.</p>}
      {hasQuotes && <p>The quotes written for it are deleted too, and their links stop working.</p>}
    </ConfirmDialog>
  );
}

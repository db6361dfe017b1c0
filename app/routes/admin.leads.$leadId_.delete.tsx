import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { deleteLead, readLead } from "~/domain/leads/inbox.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:leads.handle", async ({ actor, param }) => {
  const { name } = await readLead(actor, param("leadId"));
  return json({ name });
});

export const action = guard("staff:leads.handle", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    await deleteLead({ actor, id: visit.param("leadId") });
    return redirectWithSuccess(`/admin/leads${visit.url.search}`, "Lead deleted successfully");
  }),
);

export default function DeleteLead(): ReactNode {
  const { name } = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
      title="Delete Lead"
      question={`Are you sure you want to delete the inquiry from ${name}? This action cannot be undone.`}
      confirmLabel="Delete Lead"
      busyLabel="Deleting..."
    />
  );
}

import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { deleteTicket } from "~/domain/tickets/manage.server";
import { ticketSubject } from "~/domain/tickets/thread.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";
import { redirectWithSuccess } from "~/web/toast.server";

export const meta = privateMeta("Delete Ticket");

export const loader = guard("admin", async ({ param }) =>
  json({ subject: await ticketSubject(param("ticketId")) }),
);

export const action = guard("admin", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await deleteTicket({ actor, ticketId: visit.param("ticketId") });
      const listPath = `/admin/support-tickets${visit.url.search}`;
      return redirectWithSuccess(listPath, "Ticket deleted successfully");
    },
    { failureText: "Failed to delete ticket" },
  ),
);

export default function DeleteTicket(): ReactNode {
  return (
    <ConfirmDialog
      title="Delete Ticket"
      question="Are you sure you want to delete this ticket? This action cannot be undone."
      confirmLabel="Delete Ticket"
      busyLabel="Deleting..."
    >
      <Notice tone="grey" title={useLoaderData<typeof loader>().subject}>
        Its messages, notes and attachments are deleted with it.
      </Notice>
    </ConfirmDialog>
  );
}

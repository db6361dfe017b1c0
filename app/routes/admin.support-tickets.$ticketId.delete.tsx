import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { deleteTicket } from "~/domain/tickets/manage.server";
import { ticketSubject } from "~/domain/tickets/thread.server";
import { adminTicketPath } from "~/domain/tickets/ticket";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Delete Ticket");

/** Opened from the ticket's own page, and not from the list with its filters. */
function isFromTicket(url: URL): boolean {
  return url.searchParams.get("from") === "ticket";
}

export const loader = guard("staff:tickets.handle", async ({ actor, param, url }) =>
  json({
    subject: await ticketSubject(actor, param("ticketId")),
    closeTo: isFromTicket(url) ? adminTicketPath(param("ticketId")) : undefined,
  }),
);

export const action = guard("staff:tickets.handle", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await deleteTicket({ actor, ticketId: visit.param("ticketId") });
      const listPath = `/admin/support-tickets${isFromTicket(visit.url) ? "" : visit.url.search}`;
      return redirectWithSuccess(listPath, "Ticket deleted successfully");
    },
    { failureText: "Failed to delete ticket" },
  ),
);

export default function DeleteTicket(): ReactNode {
  const { subject, closeTo } = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
      title="Delete Ticket"
      question="Are you sure you want to delete this ticket? This action cannot be undone."
      confirmLabel="Delete Ticket"
      busyLabel="Deleting..."
      failureText="Failed to delete ticket"
      closeTo={closeTo}
    >
      <Notice tone="grey" title={subject}>
        Its messages, notes and attachments are deleted with it.
      </Notice>
    </ConfirmDialog>
  );
}

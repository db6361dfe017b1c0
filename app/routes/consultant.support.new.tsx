import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { newTicketSchema } from "~/domain/tickets/schemas";
import { ticketCategories } from "~/domain/tickets/services.server";
import { ticketPath } from "~/domain/tickets/ticket";
import { openTicket } from "~/domain/tickets/write.server";
import { Dialog } from "~/ui/kit/dialog";
import { NewTicketForm } from "~/ui/tickets/new-ticket-form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("New Ticket");

export const loader = guard("user:tickets.use", () => json({ categories: ticketCategories() }));

export const action = guard("user:tickets.use", (visit) =>
  handleForm(
    visit,
    newTicketSchema,
    async (values, submission) => {
      await limitRate("ticket", { address: visit.address, account: visit.user.id });
      const ticketId = await openTicket({ ...values, ...submission });
      return redirectWithSuccess(ticketPath(ticketId), "Support ticket created successfully");
    },
    {
      acceptsFiles: true,
      remindsOfFiles: true,
      countsAs: "ticket",
      failureText: "Failed to create support ticket",
      unexpectedText: "Failed to create support ticket: Unknown error",
    },
  ),
);

export default function NewTicket(): ReactNode {
  return (
    <Dialog title="New Ticket" description="Tell us what you need help with." size="lg">
      <NewTicketForm categories={useLoaderData<typeof loader>().categories} />
    </Dialog>
  );
}

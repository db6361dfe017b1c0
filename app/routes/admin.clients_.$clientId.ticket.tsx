import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { lineField } from "~/domain/basics/fields";
import { ticketRecipients } from "~/domain/clients/file.server";
import { openTicketForClient } from "~/domain/tickets/open-for-client.server";
import { newTicketSchema } from "~/domain/tickets/schemas";
import { ticketCategories } from "~/domain/tickets/services.server";
import { adminTicketPath } from "~/domain/tickets/ticket";
import { Dialog } from "~/ui/kit/dialog";
import { SelectField } from "~/ui/kit/field";
import { Notice } from "~/ui/kit/notice";
import { NewTicketForm } from "~/ui/tickets/new-ticket-form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:tickets.handle", async ({ actor, param }) => {
  const people = await ticketRecipients(actor, param("clientId"));
  return json({
    people: people.map(({ id, name, email }) => ({ value: id, label: `${name} (${email})` })),
    categories: ticketCategories(),
  });
});

export const action = guard("staff:tickets.handle", (visit) =>
  handleForm(
    visit,
    newTicketSchema.and(z.object({ personId: lineField("Person") })),
    async (values, submission) => {
      const ticketId = await openTicketForClient({
        ...values,
        ...submission,
        clientId: visit.param("clientId"),
      });
      return redirectWithSuccess(adminTicketPath(ticketId), "Support ticket created successfully");
    },
    { acceptsFiles: true, remindsOfFiles: true, failureText: "Failed to create support ticket" },
  ),
);

export default function OpenTicket(): ReactNode {
  const { people, categories } = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Open a Ticket"
      description="It appears under your name, and is emailed to the person whom it is for."
      size="lg"
    >
      {people.length === 0 ? (
        <Notice tone="orange">
          Nobody at this client can sign in, so nobody could read a ticket.
        </Notice>
      ) : (
        <NewTicketForm categories={categories}>
          <SelectField
            name="personId"
            label="For"
            options={people}
            placeholder={people.length > 1 ? "Select a person" : undefined}
            className="col-span-full"
          />
        </NewTicketForm>
      )}
    </Dialog>
  );
}

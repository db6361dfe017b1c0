import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { emailField } from "~/domain/basics/fields";
import { leadPath } from "~/domain/leads/lead";
import { INCOMING_MAIL_PATH } from "~/domain/mail-in/incoming";
import { listIncomingMail, readIncomingMail } from "~/domain/mail-in/lists.server";
import {
  addMailToTicket,
  discardIncomingMail,
  keepMailAsNote,
  makeLeadOfMail,
  makeTicketOfMail,
} from "~/domain/mail-in/review.server";
import { adminTicketPath } from "~/domain/tickets/ticket";
import { IncomingMailList } from "~/ui/admin/incoming-mail/list";
import { IncomingMailPage } from "~/ui/admin/incoming-mail/mail-page";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Incoming Mail");

export const loader = guard("staff:tickets.handle", async ({ actor, param, url }) => {
  const mailId = param("mailId");
  const view = choiceParam(url, "view", ["filed", "aside"]) ?? "held";
  return json({
    mail: mailId ? await readIncomingMail(actor, mailId) : null,
    list: mailId ? null : await listIncomingMail(actor, { view, page: pageParam(url) }),
  });
});

export const action = guard("staff:tickets.handle", (visit) => {
  const mailId = visit.param("mailId");
  return handleForms(visit, {
    ticket: form(z.object({ email: emailField }), async ({ email }, { actor }) => {
      const ticketId = await makeTicketOfMail({ actor, mailId, email });
      return redirectWithSuccess(adminTicketPath(ticketId), "The email is now a ticket.");
    }),
    reply: form(z.unknown(), async (_values, { actor }) => {
      const ticketId = await addMailToTicket({ actor, mailId });
      return redirectWithSuccess(adminTicketPath(ticketId), "The email was added to the ticket.");
    }),
    note: form(z.unknown(), async (_values, { actor }) => {
      const ticketId = await keepMailAsNote({ actor, mailId });
      return redirectWithSuccess(adminTicketPath(ticketId), "The email is now an internal note.");
    }),
    lead: form(z.unknown(), async (_values, { actor }) => {
      const leadId = await makeLeadOfMail({ actor, mailId });
      return redirectWithSuccess(leadPath(leadId), "The email is now a lead.");
    }),
    discard: form(z.unknown(), async (_values, { actor }) => {
      await discardIncomingMail({ actor, mailId });
      return redirectWithSuccess(INCOMING_MAIL_PATH, "The email was moved to Set Aside.");
    }),
  });
});

export default function IncomingMail(): ReactNode {
  const { mail, list } = useLoaderData<typeof loader>();
  return mail ? <IncomingMailPage mail={mail} /> : list && <IncomingMailList list={list} />;
}

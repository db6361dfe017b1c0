import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { mailAboutTicket } from "~/domain/mail-in/lists.server";
import { timeOnTicket } from "~/domain/reports/work/ticket-time.server";
import { updateTicketAsStaff } from "~/domain/tickets/manage.server";
import { savedRepliesFor } from "~/domain/tickets/saved-replies.server";
import { noteSchema, replySchema, staffChangeSchema } from "~/domain/tickets/schemas";
import { savedForStaff, staffView } from "~/domain/tickets/thread.server";
import { adminTicketPath } from "~/domain/tickets/ticket";
import { addNote, replyAsStaff } from "~/domain/tickets/write.server";
import { MailNotices } from "~/ui/admin/incoming-mail/ticket-notices";
import { useRoot } from "~/ui/hooks/use-root";
import { ButtonLink } from "~/ui/kit/button";
import { DraftForm } from "~/ui/tickets/draft-form";
import { SavedReplyPicker } from "~/ui/tickets/saved-reply-picker";
import { ClientCard, NotesCard } from "~/ui/tickets/staff-cards";
import { TicketLayout } from "~/ui/tickets/ticket-layout";
import { UpdateForm } from "~/ui/tickets/update-form";
import { TicketTimeCard } from "~/ui/work/ticket-time-card";
import { insertSavedReplyForm } from "~/web/pages/saved-replies.server";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Support Ticket");

export const loader = guard("staff:tickets.handle", async ({ actor, param, url }) =>
  json({
    ...(await staffView(actor, param("ticketId"), pageParam(url))),
    time: await timeOnTicket(actor, param("ticketId")),
    mail: await mailAboutTicket(actor, param("ticketId")),
    savedReplies: await savedRepliesFor(actor, param("ticketId")),
  }),
);

export const action = guard("staff:tickets.handle", (visit) => {
  const ticketId = visit.param("ticketId");
  const path = adminTicketPath(ticketId);
  return handleForms(visit, {
    reply: form(
      replySchema,
      async (values, submission) => {
        await replyAsStaff({ ...values, ...submission, ticketId });
        return redirectWithSuccess(path, "Reply sent successfully");
      },
      { acceptsFiles: true, remindsOfFiles: true, failureText: "Failed to send reply" },
    ),
    insert: insertSavedReplyForm(ticketId),
    update: form(
      onlyEdits(staffChangeSchema, () => savedForStaff(visit.actor, ticketId)),
      async (values, { actor }) => {
        await updateTicketAsStaff({ ...values, actor, ticketId });
        return redirectWithSuccess(path, "Ticket status updated successfully");
      },
      { failureText: "Failed to update ticket status" },
    ),
    note: form(noteSchema, async (values, { actor }) => {
      await addNote({ ...values, actor, ticketId });
      return redirectWithSuccess(path, "Internal note added successfully");
    }),
  });
});

export default function StaffTicket(): ReactNode {
  const { thread, awaitsStaff, client, balances, notes, time, mail, savedReplies, ...assignment } =
    useLoaderData<typeof loader>();
  const replyHint = useRoot().canSendMail
    ? "The client sees this, and gets it by email."
    : "The client sees this in the portal. Email is not set up.";
  return (
    <TicketLayout
      thread={thread}
      listPath="/admin/support-tickets"
      showsWaiting={awaitsStaff}
      actions={
        <ButtonLink
          to={`${adminTicketPath(thread.id)}/delete?from=ticket`}
          variant="dangerGhost"
          size="sm"
        >
          Delete
        </ButtonLink>
      }
      notices={<MailNotices {...mail} />}
      replyForm={
        <DraftForm
          intent="reply"
          name="message"
          label="Reply"
          hint={replyHint}
          submitLabel="Send Reply"
          failureText="Failed to send reply"
          acceptsFiles
          tools={savedReplies.length > 0 && <SavedReplyPicker replies={savedReplies} />}
        />
      }
    >
      <UpdateForm status={thread.status} priority={thread.priority} assignment={assignment} />
      <ClientCard client={client} balances={balances} />
      <TicketTimeCard ticketId={thread.id} clientId={client.id} {...time} />
      <NotesCard notes={notes} />
    </TicketLayout>
  );
}

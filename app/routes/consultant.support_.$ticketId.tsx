import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import { timeOnTicket } from "~/domain/reports/work/ticket-time.server";
import { updateTicketAsClient } from "~/domain/tickets/manage.server";
import { clientChangeSchema, replySchema } from "~/domain/tickets/schemas";
import { clientThread, savedForClient } from "~/domain/tickets/thread.server";
import { isSettled, ticketPath } from "~/domain/tickets/ticket";
import { replyAsClient } from "~/domain/tickets/write.server";
import { Card } from "~/ui/kit/card";
import { DraftForm } from "~/ui/tickets/draft-form";
import { TicketLayout } from "~/ui/tickets/ticket-layout";
import { UpdateForm } from "~/ui/tickets/update-form";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Support Ticket");

export const loader = guard("user:tickets.use", async ({ actor, param, url }) =>
  json({
    ...(await clientThread(actor, param("ticketId"), pageParam(url))),
    minutesSpent: (await timeOnTicket(actor, param("ticketId"))).minutes,
  }),
);

export const action = guard("user:tickets.use", (visit) => {
  const ticketId = visit.param("ticketId");
  const sender = { address: visit.address, account: visit.user.id };
  const path = ticketPath(ticketId);
  return handleForms(visit, {
    reply: form(
      replySchema,
      async (values, submission) => {
        await limitRate("ticket", sender);
        await replyAsClient({ ...values, ...submission, ticketId });
        return redirectWithSuccess(path, "Message sent successfully");
      },
      {
        acceptsFiles: true,
        remindsOfFiles: true,
        countsAs: "ticket",
        failureText: "Failed to send message",
      },
    ),
    update: form(
      onlyEdits(clientChangeSchema, () => savedForClient(visit.actor, ticketId)),
      async (values, { actor }) => {
        await limitRate("ticket", sender);
        await updateTicketAsClient({ ...values, actor, ticketId });
        return redirectWithSuccess(path, "Ticket updated successfully");
      },
      { countsAs: "ticket", failureText: "Failed to update ticket" },
    ),
  });
});

export default function ClientTicket(): ReactNode {
  const { minutesSpent, ...thread } = useLoaderData<typeof loader>();
  return (
    <TicketLayout
      thread={thread}
      listPath="/consultant/support"
      replyForm={
        <DraftForm
          intent="reply"
          name="message"
          label="Reply"
          hint={isSettled(thread.status) ? "A reply reopens this ticket." : undefined}
          submitLabel="Send Reply"
          failureText="Failed to send message"
          acceptsFiles
        />
      }
    >
      <UpdateForm status={thread.status} priority={thread.priority} />
      {minutesSpent > 0 && (
        <Card title="Time Spent">
          <p>{formatHours(minutesSpent)}</p>
        </Card>
      )}
    </TicketLayout>
  );
}

import { now } from "~/platform/clock";
import type { TicketPriority } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import type { Upload } from "../submissions/uploads";
import { withStoredFiles } from "./attachments.server";
import { mailOpenedByStaff } from "./mails.server";
import { ticketReference } from "./ticket";

interface TicketForClient {
  actor: Principal;
  clientId: string;
  /** Whom it is for. */
  personId: string;
  service: string;
  priority: TicketPriority;
  subject: string;
  description: string;
  files?: Upload[];
}

/** Staff have the first word, so the ticket waits for the client. Returns its id. */
export async function openTicketForClient(request: TicketForClient): Promise<string> {
  const {
    actor,
    clientId,
    personId,
    service,
    priority,
    subject,
    description,
    files = [],
  } = request;
  authorize(actor, "tickets.handle");
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      if (!(await tx.user.count({ where: { id: personId, clientId, isDisabled: false } }))) {
        throw new DomainError("Choose one of this client's people who can sign in.", {
          field: "personId",
        });
      }
      const ticket = await tx.ticket.create({
        data: {
          clientId,
          personId,
          service,
          priority,
          subject,
          description,
          openedById: actor.id ?? actor.kind,
          assigneeId: actor.kind === "staff" ? actor.id : null,
          awaitsStaff: false,
          hasUnreadReply: true,
          createdAt: now(),
          updatedAt: now(),
          attachments: { create: stored },
        },
      });
      await mailOpenedByStaff(tx, ticket, stored);
      await recordAudit(tx, {
        actor,
        action: "ticket.created",
        summary: `Opened ticket ${ticketReference(ticket.id)} for a client`,
        clientId,
        subjectId: ticket.id,
      });
      return ticket.id;
    }),
  );
}

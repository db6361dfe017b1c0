import { now } from "~/platform/clock";
import type { TicketPriority, Tx } from "~/platform/db/client.server";
import type { Person, Principal } from "../access/principal";
import { authorize, scopeOf } from "../access/scope";
import { findUser } from "../accounts/lockout.server";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { recordEvent } from "../events/record.server";
import { transactOnce } from "../submissions/once.server";
import type { Upload } from "../submissions/uploads";
import { type StoredFile, withStoredFiles } from "./attachments.server";
import { isPresent } from "./audience.server";
import { TICKET_HANDLERS } from "./handlers.server";
import { mailClientReply, mailNewTicket, mailStaffReply } from "./mails.server";
import { requireQuota } from "./quota.server";
import { isSettled, ticketReference } from "./ticket";

interface NewTicket {
  actor: Person;
  service: string;
  priority: TicketPriority;
  subject: string;
  description: string;
  files?: Upload[];
}

interface Reply {
  actor: Principal;
  ticketId: string;
  message: string;
  files?: Upload[];
}

/** Returns the ticket's id. */
export async function openTicket({ actor, files = [], ...details }: NewTicket): Promise<string> {
  const { service, priority, subject, description } = details;
  const { clientId } = scopeOf(actor, "tickets.use");
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      await requireQuota(tx, clientId, stored);
      const ticket = await tx.ticket.create({
        data: {
          clientId,
          personId: actor.id,
          service,
          priority,
          subject,
          description,
          createdAt: now(),
          updatedAt: now(),
          attachments: { create: stored },
        },
        include: { person: true },
      });
      await mailNewTicket(tx, ticket, stored);
      await recordEvent(tx, { type: "ticket.created", clientId, subjectId: ticket.id });
      return ticket.id;
    }),
  );
}

async function addMessage(
  tx: Tx,
  { actor, ticketId, message }: Reply,
  { isStaffReply, stored }: { isStaffReply: boolean; stored: StoredFile[] },
): Promise<void> {
  await tx.ticketMessage.create({
    data: {
      ticketId,
      authorId: actor.id,
      message,
      isStaffReply,
      createdAt: now(),
      attachments: { create: stored.map((file) => ({ ...file, ticketId })) },
    },
    select: { id: true },
  });
}

/** Reopens a resolved or closed ticket, so that the reply is not missed. */
export async function replyAsClient(reply: Reply & { actor: Person }): Promise<void> {
  const { actor, ticketId, message, files = [] } = reply;
  const where = { id: ticketId, ...scopeOf(actor, "tickets.use") };
  const { clientId } = where;
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      const include = { person: true, assignee: { where: TICKET_HANDLERS } };
      const ticket = found(await tx.ticket.findUnique({ where, include }), "ticket");
      const status = isSettled(ticket.status) ? "open" : ticket.status;

      await requireQuota(tx, clientId, stored);
      await addMessage(tx, reply, { isStaffReply: false, stored });
      const isNewsToOpener = ticket.personId !== actor.id && isPresent(ticket.person, clientId);
      const hasUnreadReply = ticket.hasUnreadReply || isNewsToOpener;
      await tx.ticket.update({
        where,
        data: { status, awaitsStaff: true, hasUnreadReply, updatedAt: now() },
      });
      await mailClientReply(tx, ticket, {
        author: await findUser(tx, actor.id),
        text: message,
        files: stored,
      });
      await recordEvent(tx, { type: "ticket.replied", clientId, subjectId: ticketId });
      return undefined;
    }),
  );
}

export async function replyAsStaff(reply: Reply): Promise<void> {
  const { actor, ticketId, message, files = [] } = reply;
  authorize(actor, "tickets.handle");
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      const where = { id: ticketId };
      const ticket = found(await tx.ticket.findUnique({ where }), "ticket");

      await addMessage(tx, reply, { isStaffReply: true, stored });
      await tx.ticket.update({
        where,
        data: { awaitsStaff: false, hasUnreadReply: true, updatedAt: now() },
      });
      await mailStaffReply(tx, ticket, { text: message, files: stored });
      await recordAudit(tx, {
        actor,
        action: "ticket.replied",
        summary: `Replied to ticket ${ticketReference(ticketId)}`,
        clientId: ticket.clientId,
        subjectId: ticketId,
      });
      return undefined;
    }),
  );
}

/** Leaves no trace that the client could see: the ticket is untouched, the audit row not theirs. */
export async function addNote(input: {
  actor: Principal;
  ticketId: string;
  note: string;
}): Promise<void> {
  const { actor, ticketId, note } = input;
  authorize(actor, "tickets.handle");
  return transactOnce(actor, async (tx) => {
    found(await tx.ticket.findUnique({ where: { id: ticketId }, select: { id: true } }), "ticket");
    await tx.ticketNote.create({
      data: { ticketId, note, authorLabel: actor.label, createdAt: now() },
    });
    await recordAudit(tx, {
      actor,
      action: "ticket.noted",
      summary: `Added an internal note to ticket ${ticketReference(ticketId)}`,
      subjectId: ticketId,
    });
    return undefined;
  });
}

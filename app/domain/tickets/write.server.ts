import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import type { TicketPriority, Tx } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import type { Upload } from "../submissions/uploads";
import { type StoredFile, withStoredFiles } from "./attachments.server";
import { mailClientReply, mailNewTicket, mailStaffReply } from "./mails.server";
import { requireQuota } from "./quota.server";
import { isSettled, ticketReference } from "./ticket";

interface NewTicket {
  actor: Actor;
  userId: string;
  service: string;
  priority: TicketPriority;
  subject: string;
  description: string;
  files?: Upload[];
}

interface Reply {
  actor: Actor;
  ticketId: string;
  message: string;
  files?: Upload[];
}

/** Returns the ticket's id. */
export function openTicket({ actor, files = [], ...details }: NewTicket): Promise<string> {
  const { userId, service, priority, subject, description } = details;
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      await requireQuota(tx, userId, stored);
      const ticket = await tx.ticket.create({
        data: {
          userId,
          service,
          priority,
          subject,
          description,
          createdAt: now(),
          updatedAt: now(),
          attachments: { create: stored },
        },
        include: { user: true },
      });
      await mailNewTicket(tx, ticket, stored);
      announceChange(userId);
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
export function replyAsClient(reply: Reply & { userId: string }): Promise<void> {
  const { actor, ticketId, userId, message, files = [] } = reply;
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      const include = { user: true, assignee: true };
      const where = { id: ticketId, userId };
      const ticket = found(await tx.ticket.findUnique({ where, include }), "ticket");
      const status = isSettled(ticket.status) ? "open" : ticket.status;

      await requireQuota(tx, userId, stored);
      await addMessage(tx, reply, { isStaffReply: false, stored });
      await tx.ticket.update({ where, data: { status, awaitsStaff: true, updatedAt: now() } });
      await mailClientReply(tx, ticket, { text: message, files: stored });
      announceChange(userId);
      return undefined;
    }),
  );
}

export function replyAsStaff(reply: Reply): Promise<void> {
  const { actor, ticketId, message, files = [] } = reply;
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
        userId: ticket.userId,
        subjectId: ticketId,
      });
      return undefined;
    }),
  );
}

/** Leaves no trace that the client could see: the ticket is untouched, the audit row not theirs. */
export function addNote(input: { actor: Actor; ticketId: string; note: string }): Promise<void> {
  const { actor, ticketId, note } = input;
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

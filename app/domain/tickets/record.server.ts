/** The steps that add to a ticket, whether the words came from a page or by mail. */
import { now } from "~/platform/clock";
import type { Ticket, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { recordEvent } from "../events/record.server";
import type { StoredFile } from "./attachments.server";
import { isPresent } from "./audience.server";
import { TICKET_HANDLERS } from "./handlers.server";
import { type Author, mailClientReply, mailNewTicket, mailStaffReply } from "./mails.server";
import { isSettled, ticketReference } from "./ticket";

interface Opening extends Pick<
  Ticket,
  "clientId" | "personId" | "service" | "priority" | "subject" | "description"
> {
  stored: StoredFile[];
  cameByMail?: boolean;
}

interface Message {
  ticketId: string;
  message: string;
  stored: StoredFile[];
}

/** Returns the ticket's id. */
export async function recordTicket(tx: Tx, opening: Opening): Promise<string> {
  const { clientId, personId, service, priority, subject, description, stored } = opening;
  const ticket = await tx.ticket.create({
    data: {
      clientId,
      personId,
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
  await mailNewTicket(tx, ticket, { files: stored, cameByMail: opening.cameByMail });
  await recordEvent(tx, { type: "ticket.created", clientId, subjectId: ticket.id });
  return ticket.id;
}

async function addMessage(
  tx: Tx,
  { ticketId, message, stored }: Message,
  writer: { authorId: string | null; isStaffReply: boolean },
): Promise<string> {
  const { id } = await tx.ticketMessage.create({
    data: {
      ...writer,
      ticketId,
      message,
      createdAt: now(),
      attachments: { create: stored.map((file) => ({ ...file, ticketId })) },
    },
    select: { id: true },
  });
  return id;
}

/** Reopens a resolved or closed ticket, so that the reply is not missed. Returns the message's id. */
export async function recordClientReply(tx: Tx, author: Author, reply: Message): Promise<string> {
  const where = { id: reply.ticketId };
  const include = { person: true, assignee: { where: TICKET_HANDLERS } };
  const ticket = found(await tx.ticket.findUnique({ where, include }), "ticket");
  const { clientId } = ticket;
  const status = isSettled(ticket.status) ? "open" : ticket.status;

  const messageId = await addMessage(tx, reply, { authorId: author.id, isStaffReply: false });
  const isNewsToOpener = ticket.personId !== author.id && isPresent(ticket.person, clientId);
  const hasUnreadReply = ticket.hasUnreadReply || isNewsToOpener;
  await tx.ticket.update({
    where,
    data: { status, awaitsStaff: true, hasUnreadReply, updatedAt: now() },
  });
  await mailClientReply(tx, ticket, { author, text: reply.message, files: reply.stored });
  await recordEvent(tx, {
    type: "ticket.replied",
    clientId,
    subjectId: ticket.id,
    details: { isStaffReply: false },
  });
  return messageId;
}

/** Returns the message's id. */
export async function recordStaffReply(tx: Tx, actor: Principal, reply: Message): Promise<string> {
  const where = { id: reply.ticketId };
  const ticket = found(await tx.ticket.findUnique({ where }), "ticket");

  const authorId = actor.kind === "api-key" ? null : actor.id;
  const messageId = await addMessage(tx, reply, { authorId, isStaffReply: true });
  await tx.ticket.update({
    where,
    data: { awaitsStaff: false, hasUnreadReply: true, updatedAt: now() },
  });
  await mailStaffReply(tx, ticket, { text: reply.message, files: reply.stored });
  await recordAudit(tx, {
    actor,
    action: "ticket.replied",
    summary: `Replied to ticket ${ticketReference(ticket.id)}`,
    clientId: ticket.clientId,
    subjectId: ticket.id,
    details: { isStaffReply: true },
  });
  return messageId;
}

/**
 * Leaves no trace that the client could see: the ticket is untouched, the audit row not theirs.
 * It is mailed to nobody, so no reply by mail can quote it.
 */
export async function recordNote(
  tx: Tx,
  actor: Principal,
  { ticketId, note }: { ticketId: string; note: string },
): Promise<void> {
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
}

import { now } from "~/platform/clock";
import { type Ticket, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize, scopeOf } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { removeFiles } from "./attachments.server";
import { TICKET_HANDLERS } from "./handlers.server";
import { mailSettled } from "./mails.server";
import { isSettled, ticketReference } from "./ticket";

type Handling = Pick<Ticket, "status" | "priority" | "assigneeId">;

interface Change extends Pick<Ticket, "status" | "priority"> {
  actor: Principal;
  ticketId: string;
}

async function applyChange(
  tx: Tx,
  actor: Principal,
  ticket: Ticket,
  after: Handling,
): Promise<void> {
  const { id, status, priority, assigneeId } = ticket;
  if (after.status === status && after.priority === priority && after.assigneeId === assigneeId) {
    return;
  }
  // A ticket that is reopened needs staff again, whoever wrote last.
  const awaitsStaff = !isSettled(after.status) && (ticket.awaitsStaff || isSettled(status));
  await tx.ticket.update({ where: { id }, data: { ...after, awaitsStaff, updatedAt: now() } });
  await recordAudit(tx, {
    actor,
    action: "ticket.updated",
    summary: `Updated ticket ${ticketReference(id)}`,
    clientId: ticket.clientId,
    subjectId: id,
    before: { status, priority, assigneeId },
    after,
  });
}

export async function updateTicketAsClient(change: Change): Promise<void> {
  const { actor, ticketId, status, priority } = change;
  const where = { id: ticketId, ...scopeOf(actor, "tickets.use") };
  return transact(async (tx) => {
    const ticket = found(await tx.ticket.findUnique({ where }), "ticket");
    await applyChange(tx, actor, ticket, { status, priority, assigneeId: ticket.assigneeId });
  });
}

async function requireStaff(tx: Tx, userId: string): Promise<void> {
  const admins = await tx.user.count({ where: { id: userId, ...TICKET_HANDLERS } });
  if (admins === 0) throw new DomainError("Choose somebody from the list", { field: "assigneeId" });
}

export async function updateTicketAsStaff(change: Change & Handling): Promise<void> {
  const { actor, ticketId, status, priority, assigneeId } = change;
  authorize(actor, "tickets.handle");
  return transact(async (tx) => {
    const ticket = found(await tx.ticket.findUnique({ where: { id: ticketId } }), "ticket");
    if (assigneeId !== null) await requireStaff(tx, assigneeId);
    await applyChange(tx, actor, ticket, { status, priority, assigneeId });
    if (isSettled(status) && status !== ticket.status) await mailSettled(tx, { ...ticket, status });
  });
}

/** Removes a ticket with its messages, notes and files. */
export async function deleteTicket(input: { actor: Principal; ticketId: string }): Promise<void> {
  const { actor, ticketId } = input;
  authorize(actor, "tickets.handle");
  const attachmentIds = await transactOnce(actor, async (tx) => {
    const where = { id: ticketId };
    const include = { attachments: true };
    const ticket = found(await tx.ticket.findUnique({ where, include }), "ticket");
    await tx.ticket.delete({ where });
    await recordAudit(tx, {
      actor,
      action: "ticket.deleted",
      summary: `Deleted ticket ${ticketReference(ticketId)}`,
      clientId: ticket.clientId,
      subjectId: ticketId,
      before: { service: ticket.service, status: ticket.status, priority: ticket.priority },
    });
    return ticket.attachments.map(({ id }) => id);
  });
  await removeFiles(attachmentIds);
}

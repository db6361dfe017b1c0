import type { TicketPriority } from "~/platform/db/client.server";
import type { Person, Principal } from "../access/principal";
import { authorize, scopeOf } from "../access/scope";
import { findUser } from "../accounts/lockout.server";
import { found } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import type { Upload } from "../submissions/uploads";
import { withStoredFiles } from "./attachments.server";
import { requireQuota } from "./quota.server";
import { recordClientReply, recordNote, recordStaffReply, recordTicket } from "./record.server";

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
  const { clientId } = scopeOf(actor, "tickets.use");
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      await requireQuota(tx, clientId, stored);
      return recordTicket(tx, { ...details, clientId, personId: actor.id, stored });
    }),
  );
}

export async function replyAsClient(reply: Reply & { actor: Person }): Promise<void> {
  const { actor, ticketId, message, files = [] } = reply;
  const where = { id: ticketId, ...scopeOf(actor, "tickets.use") };
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, async (tx) => {
      found(await tx.ticket.findUnique({ where, select: { id: true } }), "ticket");
      await requireQuota(tx, where.clientId, stored);
      await recordClientReply(tx, await findUser(tx, actor.id), { ticketId, message, stored });
      return undefined;
    }),
  );
}

/** Returns the reply's id. */
export async function replyAsStaff(reply: Reply): Promise<string> {
  const { actor, ticketId, message, files = [] } = reply;
  authorize(actor, "tickets.handle");
  return withStoredFiles(files, (stored) =>
    transactOnce(actor, (tx) => recordStaffReply(tx, actor, { ticketId, message, stored })),
  );
}

export async function addNote(input: {
  actor: Principal;
  ticketId: string;
  note: string;
}): Promise<void> {
  const { actor, ticketId, note } = input;
  authorize(actor, "tickets.handle");
  return transactOnce(actor, async (tx) => {
    await recordNote(tx, actor, { ticketId, note });
    return undefined;
  });
}

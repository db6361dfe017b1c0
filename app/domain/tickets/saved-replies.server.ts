import { db, type SavedReply, transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { FIRST_NAME_MARK } from "./saved-reply";

/** Each ticket's page carries them all. */
const MAX_SAVED_REPLIES = 50;

export async function listSavedReplies(actor: Principal): Promise<SavedReply[]> {
  authorize(actor, "tickets.handle");
  const replies = await db.savedReply.findMany();
  return replies.toSorted((one, other) => one.title.localeCompare(other.title));
}

export async function readSavedReply(actor: Principal, id: string): Promise<SavedReply> {
  authorize(actor, "tickets.handle");
  return found(await db.savedReply.findUnique({ where: { id } }), "saved reply");
}

/** With the name of the ticket's person filled in. */
export async function savedRepliesFor(actor: Principal, ticketId: string): Promise<SavedReply[]> {
  const replies = await listSavedReplies(actor);
  if (replies.length === 0) return [];
  const ticket = await db.ticket.findUnique({ where: { id: ticketId }, select: { person: true } });
  const { firstName } = found(ticket, "ticket").person;
  return replies.map((reply) => ({
    ...reply,
    text: reply.text.split(FIRST_NAME_MARK).join(firstName),
  }));
}

/** Adds one, unless `id` names the one to change. */
export async function saveReply(
  actor: Principal,
  { id, title, text }: Omit<SavedReply, "id"> & { id?: string },
): Promise<void> {
  authorize(actor, "tickets.handle");
  return transactOnce(actor, async (tx) => {
    if (id) found(await tx.savedReply.findUnique({ where: { id } }), "saved reply");
    else if ((await tx.savedReply.count()) >= MAX_SAVED_REPLIES) {
      throw new DomainError(`There can be ${MAX_SAVED_REPLIES} saved replies. Delete one first.`);
    }
    if (await tx.savedReply.count({ where: { title, id: { not: id } } })) {
      throw new DomainError("Another saved reply has this title", { field: "title" });
    }
    const data = { title, text };
    const saved = id
      ? await tx.savedReply.update({ where: { id }, data })
      : await tx.savedReply.create({ data });
    await recordAudit(tx, {
      actor,
      action: id ? "saved_reply.changed" : "saved_reply.added",
      summary: `${id ? "Changed" : "Added"} the saved reply "${title}"`,
      subjectId: saved.id,
    });
    return undefined;
  });
}

export async function deleteSavedReply(actor: Principal, id: string): Promise<void> {
  authorize(actor, "tickets.handle");
  return transact(async (tx) => {
    const reply = await tx.savedReply.findUnique({ where: { id } });
    if (!reply) return;
    await tx.savedReply.delete({ where: { id } });
    await recordAudit(tx, {
      actor,
      action: "saved_reply.deleted",
      summary: `Deleted the saved reply "${reply.title}"`,
      subjectId: id,
      before: { text: reply.text },
    });
  });
}

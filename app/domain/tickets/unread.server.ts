import { db, type Ticket, transact } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import type { Person } from "../access/principal";
import { unreadBy } from "./audience.server";

const MAX_NAMED = 3;

export interface UnreadReplies {
  /** The tickets answered last. */
  latest: Pick<Ticket, "id" | "subject">[];
  ticketCount: number;
}

/** The tickets that hold a reply which this person has not opened yet. */
export async function unreadRepliesOf(actor: Person): Promise<UnreadReplies> {
  const where = unreadBy(actor);
  const latest = await db.ticket.findMany({
    where,
    select: { id: true, subject: true },
    orderBy: { updatedAt: "desc" },
    take: MAX_NAMED,
  });
  const ticketCount = latest.length < MAX_NAMED ? latest.length : await db.ticket.count({ where });
  return { latest, ticketCount };
}

/** Takes the ticket as it was shown, so that a reply which came meanwhile stays unread. */
export async function markRead(
  actor: Person,
  { id, updatedAt }: Pick<Ticket, "id" | "updatedAt">,
): Promise<void> {
  const where = { id, updatedAt, ...unreadBy(actor) };
  try {
    await transact((tx) => tx.ticket.updateMany({ where, data: { hasUnreadReply: false } }));
  } catch (error) {
    // The ticket must still open on a full disk.
    log.warn({ err: error }, "could not mark a ticket as read");
  }
}

/** Who, among a client's people, follows a ticket. */
import type { Prisma, Ticket, Tx, User } from "~/platform/db/client.server";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";

/** False once an opener has been disabled or removed. */
export function isPresent(opener: User, clientId: string): boolean {
  return opener.clientId === clientId && !opener.isDisabled;
}

/**
 * Its opener, and the managers who have written on it. Once the opener has been removed or
 * disabled, all the managers.
 */
export async function followersOf(reader: Tx, { id, clientId, personId }: Ticket): Promise<User[]> {
  const present = { clientId, isDisabled: false };
  const opener = await reader.user.findUnique({ where: { id: personId, ...present } });
  const hasWritten = { ticketMessages: { some: { ticketId: id, isStaffReply: false } } };
  const managers = await reader.user.findMany({
    where: { ...present, clientRole: "manager", id: { not: personId }, ...(opener && hasWritten) },
  });
  return opener ? [opener, ...managers] : managers;
}

/**
 * The tickets with a reply that is new to this person. The mark is the opener's, so a manager who
 * looks in does not clear it, unless the opener has gone.
 */
export function unreadBy(actor: Person): Prisma.TicketWhereInput {
  const { id, clientId } = actor;
  return {
    ...scopeOf(actor, "tickets.use"),
    hasUnreadReply: true,
    person: { OR: [{ id }, { isDisabled: true }, { clientId: { not: clientId } }] },
  };
}

import { now } from "~/platform/clock";
import type { Prisma, Tx, User } from "~/platform/db/client.server";
import { readClient } from "../accounts/clients.server";
import { hasTime } from "../basics/interval";
import { mailPassedOn } from "./booking-mails.server";

export function upcomingSessionsOf({ id, clientId }: User): Prisma.ConsultingSessionWhereInput {
  return { clientId, personId: id, status: { in: ["pending", "scheduled"] } };
}

/**
 * Gives the first manager the upcoming sessions of somebody who can no longer attend, and who by
 * now must not be a manager. Returns how many.
 */
export async function passOnSessions(tx: Tx, person: User): Promise<number> {
  const { contact } = await readClient(tx, person.clientId);
  const sessions = await tx.consultingSession.findMany({ where: upcomingSessionsOf(person) });
  for (const { id } of sessions) {
    const booking = await tx.consultingSession.update({
      where: { id },
      data: { personId: contact.id },
    });
    if (booking.status === "scheduled" && hasTime(booking) && booking.endsAt > now()) {
      await mailPassedOn(tx, { booking, from: person, to: contact });
    }
  }
  return sessions.length;
}

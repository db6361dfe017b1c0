import {
  type ConsultingSession,
  db,
  type Prisma,
  type Tx,
  type User,
} from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { resolveClient } from "../accounts/client-reference.server";
import { DomainError } from "../basics/errors";
import { idsOf } from "../catalog/services";

export const CAN_ATTEND = {
  clientRole: { in: ["manager", "member"] },
  isDisabled: false,
  anonymisedAt: null,
} satisfies Prisma.UserWhereInput;

/** The people of a client for whom staff can book, managers first. */
export function attendeesOf(reader: Tx, clientId: string): Promise<User[]> {
  return reader.user.findMany({
    where: { clientId, ...CAN_ATTEND },
    orderBy: [{ clientRole: "asc" }, { createdAt: "asc" }],
  });
}

export interface Attendee {
  clientId: string;
  personId: string | null;
}

/** Whom staff mean by a client's id or an address. Somebody who cannot attend stands for their client. */
export async function resolveAttendee(actor: Principal, client: string | null): Promise<Attendee> {
  authorize(actor, "sessions.book");
  const { clientId, person } = await resolveClient(db, { client });
  const attendee = (await attendeesOf(db, clientId)).find(({ id }) => id === person?.id);
  return { clientId, personId: attendee?.id ?? null };
}

/** Names the person whom staff have chosen. A client's own choice is ignored. */
export async function bookedFor(
  tx: Tx,
  session: ConsultingSession,
  { actor, personId }: { actor: Principal; personId?: string | null },
): Promise<ConsultingSession> {
  if (!personId || personId === session.personId || !isAgency(actor)) return session;
  if (!idsOf(await attendeesOf(tx, session.clientId)).includes(personId)) {
    throw new DomainError("Choose one of this client's people", { field: "personId" });
  }
  return tx.consultingSession.update({ where: { id: session.id }, data: { personId } });
}

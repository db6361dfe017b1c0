import { now } from "~/platform/clock";
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { DomainError, found } from "../basics/errors";
import { canClientChange, changeDeadline } from "../sessions/booking-rules";
import { settings } from "../settings/store.server";

/** Who is booking. A client reaches only their own sessions, and is held to the booking rules. */
export interface Booker {
  actor: Actor;
  isAdmin: boolean;
}

export async function findSession(
  reader: Tx,
  { actor, isAdmin }: Booker,
  sessionId: string,
): Promise<ConsultingSession> {
  const where = isAdmin ? { id: sessionId } : { id: sessionId, userId: actor.id ?? "" };
  return found(await reader.consultingSession.findUnique({ where }), "session");
}

/** Why this session's time cannot be chosen, moved or given up, or null when it can. */
export function objectionToChange(session: ConsultingSession, isAdmin: boolean): string | null {
  if (session.status === "confirmed") return "This session has already started.";
  if (session.status === "completed" || session.status === "cancelled") {
    return `This session is already ${session.status}.`;
  }
  const { scheduling, site } = settings();
  const hours = scheduling.cancellationNoticeHours;
  if (isAdmin || canClientChange(session, hours, now())) return null;
  return `A session can be moved or cancelled until ${changeDeadline(hours)}. Please call us at ${site.phone}.`;
}

export function assertChangeable(session: ConsultingSession, isAdmin: boolean): void {
  const objection = objectionToChange(session, isAdmin);
  if (objection) throw new DomainError(objection);
}

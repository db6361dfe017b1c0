import { now } from "~/platform/clock";
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { DomainError, found } from "../basics/errors";
import { canClientChange, changeDeadline } from "../sessions/booking-rules";
import { NOT_IMPORTED } from "../sessions/imported";
import { assertMayRun } from "../sessions/ownership";
import { settings } from "../settings/store.server";

export async function findBooking(
  reader: Tx,
  actor: Principal,
  sessionId: string,
): Promise<ConsultingSession> {
  const where = { id: sessionId, ...scopeOf(actor, "sessions.book"), ...NOT_IMPORTED };
  const session = found(await reader.consultingSession.findUnique({ where }), "session");
  if (isAgency(actor)) assertMayRun(actor, session);
  return session;
}

/** Why this session's time cannot be chosen, moved or given up, or null when it can. */
export function objectionToChange(session: ConsultingSession, actor: Principal): string | null {
  if (session.status === "confirmed") return "This session has already started.";
  if (session.status === "completed" || session.status === "cancelled") {
    return `This session is already ${session.status}.`;
  }
  const { scheduling, site } = settings();
  const hours = scheduling.cancellationNoticeHours;
  if (isAgency(actor) || canClientChange(session, hours, now())) return null;
  return `A session can be moved or cancelled until ${changeDeadline(hours)}. Please call us at ${site.phone}.`;
}

export function assertChangeable(session: ConsultingSession, actor: Principal): void {
  const objection = objectionToChange(session, actor);
  if (objection) throw new DomainError(objection);
}

/** `shown` is the time that the page gave the session: null for none, undefined if it did not say. */
export function assertTimeAsShown(
  session: ConsultingSession,
  shown: Date | null | undefined,
): void {
  if (shown === undefined || shown?.getTime() === session.startsAt?.getTime()) return;
  throw new DomainError(
    "This session's time has changed since you opened the page. Check it, then choose again.",
  );
}

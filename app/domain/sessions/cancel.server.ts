import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { leftBehindKey } from "../accounts/staff.server";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { hasTime } from "../basics/interval";
import { bookingDetails } from "./booking-details";
import { mailCancellation } from "./booking-mails.server";
import type { CancelOutcome } from "./cancel-outcome";
import { cancelOutcome } from "./cancel-outcome.server";
import { settleReservation } from "./reservations.server";
import { flagBookingLeftInCalendly } from "./set-time.server";
import { UNFINISHED } from "./status";

interface Cancellation {
  actor: Principal;
  sessionId: string;
  /** Shown to the client. */
  reason: string;
  /** Lots that the caller voids next, so that the client is not told that their minutes return. */
  lotsBeingVoided?: string[];
}

/**
 * Cancels an unfinished session, stops its timer and returns its minutes to their lots. If it had
 * a time, the client gets the cancelling invitation.
 */
export async function cancelSession(
  tx: Tx,
  { actor, sessionId, reason, lotsBeingVoided }: Cancellation,
): Promise<CancelOutcome> {
  const session = found(
    await tx.consultingSession.findUnique({ where: { id: sessionId } }),
    "session",
  );
  if (!UNFINISHED.includes(session.status)) {
    throw new DomainError(`This session is already ${session.status}.`);
  }

  const outcome = await cancelOutcome(tx, session, lotsBeingVoided);
  await tx.consultingSession.update({
    where: { id: sessionId },
    data: { status: "cancelled", finishedAt: now() },
  });
  await tx.timer.updateMany({
    where: { sessionId },
    data: { state: "stopped", resumedAt: null, dueAt: null, stoppedAt: now() },
  });
  await clearFlag(tx, leftBehindKey(sessionId));
  await settleReservation(tx, { actor, session, reason, usedMinutes: 0 });
  if (hasTime(session)) {
    await mailCancellation(tx, { actor, booking: session, reason, outcome });
    if (session.endsAt > now()) await flagBookingLeftInCalendly(tx, session);
  }
  await recordAudit(tx, {
    actor,
    action: "session.cancelled",
    summary: `Cancelled a session: ${reason}`,
    clientId: session.clientId,
    subjectId: sessionId,
    before: { status: session.status },
    after: { status: "cancelled" },
    details: hasTime(session) && !session.isNoShow ? bookingDetails(session) : undefined,
  });
  return outcome;
}

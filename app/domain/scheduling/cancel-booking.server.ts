import { now } from "~/platform/clock";
import type { Actor } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { hasTime } from "../basics/interval";
import { mailMissedSession } from "../sessions/booking-mails.server";
import { canMarkNoShow } from "../sessions/booking-rules";
import type { CancelOutcome } from "../sessions/cancel-outcome";
import { cancelSession } from "../sessions/cancel.server";
import { completeSession } from "../sessions/complete.server";
import { transactOnce } from "../submissions/once.server";
import { assertChangeable, type Booker, findSession } from "./access.server";

export function cancelBooking(
  request: Booker & { sessionId: string; reason?: string | null },
): Promise<CancelOutcome> {
  const { actor, isAdmin, sessionId } = request;
  return transactOnce(actor, async (tx) => {
    const session = await findSession(tx, request, sessionId);
    assertChangeable(session, isAdmin);
    const reason = request.reason ?? `Cancelled by the ${isAdmin ? "agency" : "client"}`;
    return cancelSession(tx, { actor, sessionId, reason });
  });
}

interface NoShow {
  actor: Actor;
  sessionId: string;
  /** Otherwise the whole session counts as used, and a pay-afterwards one is billed. */
  returnsMinutes: boolean;
}

export function markNoShow({ actor, sessionId, returnsMinutes }: NoShow): Promise<null> {
  return transactOnce(actor, async (tx) => {
    const session = await findSession(tx, { actor, isAdmin: true }, sessionId);
    assertChangeable(session, true);
    if (!hasTime(session) || !canMarkNoShow(session, now())) {
      throw new DomainError("A session can be marked as a no-show only once its time has come.");
    }

    await tx.consultingSession.update({ where: { id: sessionId }, data: { isNoShow: true } });
    const reason = "Missed session";
    if (returnsMinutes) {
      await cancelSession(tx, { actor, sessionId, reason });
    } else {
      const usedMinutes = session.minutes;
      await completeSession(tx, { actor, session, usedMinutes, at: now(), reason });
      await mailMissedSession(tx, session);
    }
    await recordAudit(tx, {
      actor,
      action: "session.no_show",
      summary: `Marked a no-show, and ${returnsMinutes ? "returned" : "kept"} its minutes`,
      userId: session.userId,
      subjectId: sessionId,
    });
    return null;
  });
}

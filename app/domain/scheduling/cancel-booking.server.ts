import { now } from "~/platform/clock";
import { isAgency, type Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { hasTime } from "../basics/interval";
import { mailMissedSession } from "../sessions/booking-mails.server";
import { canMarkNoShow } from "../sessions/booking-rules";
import type { CancelOutcome } from "../sessions/cancel-outcome";
import { cancelSession } from "../sessions/cancel.server";
import { completeSession } from "../sessions/complete.server";
import { transactOnce } from "../submissions/once.server";
import { assertChangeable, findBooking } from "./access.server";

export function cancelBooking(request: {
  actor: Principal;
  sessionId: string;
  reason?: string | null;
}): Promise<CancelOutcome> {
  const { actor, sessionId } = request;
  return transactOnce(actor, async (tx) => {
    const session = await findBooking(tx, actor, sessionId);
    assertChangeable(session, actor);
    const reason = request.reason ?? `Cancelled by the ${isAgency(actor) ? "agency" : "client"}`;
    return cancelSession(tx, { actor, sessionId, reason });
  });
}

interface NoShow {
  actor: Principal;
  sessionId: string;
  /** Otherwise the whole session counts as used, and a pay-afterwards one is billed. */
  returnsMinutes: boolean;
}

export async function markNoShow({ actor, sessionId, returnsMinutes }: NoShow): Promise<null> {
  authorize(actor, "sessions.run");
  return transactOnce(actor, async (tx) => {
    const session = await findBooking(tx, actor, sessionId);
    assertChangeable(session, actor);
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
      clientId: session.clientId,
      subjectId: sessionId,
    });
    return null;
  });
}

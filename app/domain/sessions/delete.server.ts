import { now } from "~/platform/clock";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { assertPeriodOpen } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { cancelSession } from "./cancel.server";
import { findSession, type SessionStep } from "./timer-state.server";

/** Cancels a session if it is unfinished. One with financial history is then archived, not removed. */
export async function deleteSession({ actor, sessionId }: SessionStep): Promise<void> {
  authorize(actor, "sessions.run");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const session = await findSession(tx, { actor, sessionId });
    if (session.archivedAt) return;
    if (!session.finishedAt) {
      await cancelSession(tx, { actor, sessionId, reason: "Session cancelled by the agency" });
    }

    if (session.workedOn) await assertPeriodOpen(tx, session.workedOn);

    const where = { id: sessionId };
    const hasHistory = session.billing === "prepaid" || session.orderId !== null;
    if (hasHistory) await tx.consultingSession.update({ where, data: { archivedAt: now() } });
    else await tx.consultingSession.delete({ where });
    await recordAudit(tx, {
      actor,
      action: hasHistory ? "session.archived" : "session.deleted",
      summary: hasHistory ? "Archived a session" : "Deleted a session that was never billed",
      clientId: session.clientId,
      subjectId: sessionId,
    });
  });
}

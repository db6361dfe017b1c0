import { db, transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { findSession, type SessionStep } from "./timer-state.server";

export interface NotedStep extends SessionStep {
  /** Null erases the note. A step that comes with none leaves it as it is. */
  note?: string | null;
}

export async function savedWorkNote(
  actor: Principal,
  sessionId: string,
): Promise<{ note: string | null }> {
  authorize(actor, "sessions.run");
  const { note } = await findSession(db, { actor, sessionId });
  return { note };
}

/**
 * Keeps what the admin has typed beside a timer, even if the time ran out meanwhile. A session
 * that somebody has stopped takes it only if its note is still `shownNote`, which the writer saw.
 */
export async function keepWorkNote(step: NotedStep & { shownNote?: string | null }): Promise<void> {
  const { actor, sessionId, note, shownNote } = step;
  authorize(actor, "sessions.run");
  if (note === undefined || note === shownNote) return;
  await transact(async (tx) => {
    const session = await findSession(tx, { actor, sessionId });
    const takesNotes = session.status === "confirmed" || Boolean(session.timer?.dueAt);
    const acceptsLateNote = session.status === "completed" && shownNote !== undefined;
    if (session.note === note || !(takesNotes || acceptsLateNote)) return;
    if (!takesNotes && session.note !== shownNote) {
      throw new DomainError("This session was finished with another note.");
    }
    await tx.consultingSession.update({ where: { id: sessionId }, data: { note } });
    await recordAudit(tx, {
      actor,
      action: "session.noted",
      summary: `${note ? "Wrote" : "Erased"} a session's work note`,
      clientId: session.clientId,
      subjectId: sessionId,
    });
  });
}

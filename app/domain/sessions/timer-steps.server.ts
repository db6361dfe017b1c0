import { now } from "~/platform/clock";
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { leftBehindKey, WORKING_STAFF } from "../accounts/staff.server";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { transactOnce } from "../submissions/once.server";
import { completeIfRunOut } from "./auto-complete.server";
import { completeSession, type Completion } from "./complete.server";
import { assertNotFrozen } from "./reservations.server";
import { billedMinutes, readTimer } from "./timer";
import {
  alreadyThere,
  doneBy,
  findSession,
  findTimedSession,
  runningFrom,
  type SessionStep,
} from "./timer-state.server";
import { keepWorkNote, type NotedStep } from "./work-note.server";

function auditStep(
  tx: Tx,
  {
    actor,
    session,
    verb,
  }: { actor: Principal; session: ConsultingSession; verb: "started" | "paused" | "resumed" },
  summary: string,
): Promise<void> {
  const { id: subjectId, clientId } = session;
  return recordAudit(tx, { actor, action: `timer.${verb}`, summary, clientId, subjectId });
}

export async function startTimer({ actor, sessionId }: SessionStep): Promise<void> {
  authorize(actor, "sessions.run");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const session = await findSession(tx, { actor, sessionId });
    if (session.timer || session.finishedAt) throw alreadyThere(session);
    await assertNotFrozen(tx, sessionId);

    const startedAt = now();
    const stamps = runningFrom(startedAt, { minutes: session.minutes, bankedMs: 0 });
    await tx.timer.create({ data: { sessionId, startedAt, ...stamps } });
    // A booking stays its consultant's, whoever presses the button, unless they have left.
    const isClaimed = await tx.user.count({
      where: { id: session.staffId ?? "", ...WORKING_STAFF },
    });
    await tx.consultingSession.update({
      where: { id: sessionId },
      data: { status: "confirmed", ...(isClaimed ? {} : doneBy(actor)) },
    });
    await clearFlag(tx, leftBehindKey(sessionId));
    await auditStep(tx, { actor, session, verb: "started" }, "Started a session's timer");
  });
}

export async function pauseTimer(step: NotedStep): Promise<"paused" | "ran-out"> {
  const { actor, sessionId } = step;
  authorize(actor, "sessions.run");
  await keepWorkNote(step);
  return transactOnce(actor, async (tx) => {
    const at = now();
    const session = await findTimedSession(tx, { actor, sessionId });
    if (await completeIfRunOut(tx, session, at)) return "ran-out";
    if (session.timer.state === "paused") throw alreadyThere(session);

    const bankedMs = readTimer(session.timer, session.minutes, at).elapsedMs;
    await tx.timer.update({
      where: { sessionId },
      data: { state: "paused", bankedMs, resumedAt: null, dueAt: null },
    });
    await auditStep(tx, { actor, session, verb: "paused" }, "Paused a session's timer");
    return "paused";
  });
}

export async function resumeTimer(step: NotedStep): Promise<void> {
  const { actor, sessionId } = step;
  authorize(actor, "sessions.run");
  await keepWorkNote(step);
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const session = await findTimedSession(tx, { actor, sessionId });
    const { minutes, timer } = session;
    if (timer.state === "running") throw alreadyThere(session);

    const data = runningFrom(now(), { minutes, bankedMs: timer.bankedMs });
    await tx.timer.update({ where: { sessionId }, data });
    await auditStep(tx, { actor, session, verb: "resumed" }, "Resumed a session's timer");
  });
}

interface Stop extends SessionStep {
  leavesUnbilled?: boolean;
}

export async function finishTimer(tx: Tx, step: Stop): Promise<Completion | "ran-out"> {
  const { actor, sessionId, leavesUnbilled } = step;
  const at = now();
  const session = await findTimedSession(tx, step);
  if (await completeIfRunOut(tx, session, at)) return "ran-out";

  const bankedMs = readTimer(session.timer, session.minutes, at).elapsedMs;
  await tx.timer.update({
    where: { sessionId },
    data: { state: "stopped", bankedMs, resumedAt: null, dueAt: null, stoppedAt: at },
  });
  const usedMinutes = billedMinutes(bankedMs);
  const reason = "Session completed";
  return completeSession(tx, { actor, session, usedMinutes, at, reason, leavesUnbilled });
}

export async function stopTimer(step: NotedStep & Stop): Promise<Completion | "ran-out"> {
  authorize(step.actor, "sessions.run");
  await keepWorkNote(step);
  return transactOnce(step.actor, (tx) => finishTimer(tx, step));
}

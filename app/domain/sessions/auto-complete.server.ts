import { MINUTE_MS, now } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { SYSTEM } from "../access/principal";
import { completeSession } from "./complete.server";
import { findSession, ranOutAt, type TimedSession } from "./timer-state.server";

/** Ends a session as of the instant that its minutes ran out, however much later this runs. */
export async function completeIfRunOut(tx: Tx, session: TimedSession, at: Date): Promise<boolean> {
  const dueAt = ranOutAt(session.timer, at);
  if (!dueAt) return false;
  const { id, minutes } = session;
  await tx.timer.update({
    where: { sessionId: id },
    data: { state: "stopped", bankedMs: minutes * MINUTE_MS, resumedAt: null, stoppedAt: dueAt },
  });
  const reason = "Session completed at its full length";
  await completeSession(tx, { actor: SYSTEM, session, usedMinutes: minutes, at: dueAt, reason });
  return true;
}

/** One transaction for each, so that a session which cannot complete holds up no other. */
export async function completeDueTimers(): Promise<void> {
  const due = await db.timer.findMany({
    where: { state: "running", dueAt: { lte: now() } },
    select: { sessionId: true },
  });
  await forEachDespiteFailures(due, ({ sessionId }) =>
    transact(async (tx) => {
      const { timer, ...session } = await findSession(tx, { actor: SYSTEM, sessionId });
      if (timer) await completeIfRunOut(tx, { ...session, timer }, now());
    }),
  );
}

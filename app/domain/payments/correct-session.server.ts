import { db } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { applyCorrection, assertMayReplaceBill, type Correction } from "../sessions/correct.server";
import { findSession } from "../sessions/timer-state.server";
import { transactOnce } from "../submissions/once.server";
import { watchBudget } from "../work/budget.server";
import { closeLiveAttempts, withOrderLock } from "./attempts.server";

/** Changes a completed session's note, and its minutes by new entries or a new bill. */
export async function correctSession(correction: Correction): Promise<void> {
  authorize(correction.actor, "sessions.run");
  const session = await findSession(db, correction);
  const apply = (): Promise<void> =>
    transactOnce(correction.actor, async (tx): Promise<undefined> => {
      await applyCorrection(tx, correction);
      await watchBudget(tx, session.projectId);
    });

  const { billing, orderId, usedMinutes } = session;
  const changesMinutes = ![usedMinutes, correction.seenMinutes].includes(correction.usedMinutes);
  if (billing !== "afterwards" || !changesMinutes || !orderId) return apply();
  assertMayReplaceBill(correction.actor, session);
  return withOrderLock(orderId, async () => {
    await closeLiveAttempts(orderId);
    await apply();
  });
}

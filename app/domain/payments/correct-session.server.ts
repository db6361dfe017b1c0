import { db } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { applyCorrection, type Correction } from "../sessions/correct.server";
import { findSession } from "../sessions/timer-state.server";
import { transactOnce } from "../submissions/once.server";
import { closeLiveAttempts, withOrderLock } from "./attempts.server";

/** Changes a completed session's note, and its minutes by new entries or a new bill. */
export async function correctSession(correction: Correction): Promise<void> {
  authorize(correction.actor, "sessions.run");
  const apply = (): Promise<void> =>
    transactOnce(correction.actor, (tx) => applyCorrection(tx, correction));

  const { billing, orderId, usedMinutes } = await findSession(db, correction);
  const replacesBill = billing === "afterwards" && usedMinutes !== correction.usedMinutes;
  if (!replacesBill || !orderId) return apply();
  return withOrderLock(orderId, async () => {
    await closeLiveAttempts(orderId);
    await apply();
  });
}

import type { Tx } from "~/platform/db/client.server";
import { recordAudit } from "../audit/record.server";
import { prorate } from "../catalog/products";
import { DomainError } from "../errors";
import { formatCount } from "../format";
import { reserveMinutes } from "../ledger/reservations.server";
import { transactOnce } from "../once.server";
import { bookedTimes } from "../scheduling/free-time.server";
import { intervalOf } from "../scheduling/interval";
import { MAX_SESSION_MINUTES } from "./timer";
import {
  findTimedSession,
  ranOutAt,
  runningFrom,
  type SessionStep,
  type TimedSession,
} from "./timer-state.server";

/** The booking grows with the session, but stops where the next one begins. */
async function extendedEnd(tx: Tx, session: TimedSession, minutes: number): Promise<Date | null> {
  if (!session.startsAt) return null;
  const wanted = intervalOf(session.startsAt, minutes);
  const inTheWay = await bookedTimes(tx, wanted, session.id);
  const limits = [wanted.endsAt, ...inTheWay.map((booking) => booking.startsAt)];
  return new Date(Math.min(...limits.map((limit) => limit.getTime())));
}

/** Allots more minutes: from the client's balance, or at a pay-afterwards session's own rate. */
export function extendTimer(step: SessionStep & { extraMinutes: number }): Promise<void> {
  const { actor, sessionId, extraMinutes } = step;
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const session = await findTimedSession(tx, sessionId);
    const { resumedAt, bankedMs } = session.timer;
    const minutes = session.minutes + extraMinutes;
    if (ranOutAt(session.timer)) throw new DomainError("This session's time has already run out.");
    if (minutes > MAX_SESSION_MINUTES) {
      throw new DomainError(`A session can last at most ${MAX_SESSION_MINUTES} minutes.`);
    }

    const reason = "Reserved to extend a session";
    const extraCents =
      session.billing === "prepaid"
        ? await reserveMinutes(tx, { actor, session, reason, minutes: extraMinutes })
        : prorate(session.priceCents, extraMinutes, session.minutes);
    const priceCents = session.priceCents + extraCents;
    const endsAt = await extendedEnd(tx, session, minutes);
    await tx.consultingSession.update({
      where: { id: sessionId },
      data: { minutes, priceCents, endsAt },
    });
    if (resumedAt) {
      const data = runningFrom(resumedAt, { minutes, bankedMs });
      await tx.timer.update({ where: { sessionId }, data });
    }
    await recordAudit(tx, {
      actor,
      action: "timer.extended",
      summary: `Extended a session by ${formatCount(extraMinutes, "minute")}`,
      userId: session.userId,
      subjectId: sessionId,
      before: { minutes: session.minutes },
      after: { minutes },
    });
  });
}

import { fromNow, now } from "~/platform/clock";
import { db, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { formatCount } from "../basics/format";
import { hasTime, type Interval, intervalOf, overlapping } from "../basics/interval";
import { prorate } from "../basics/numbers";
import { hasTeam } from "../calendars/calendar.server";
import { bookedTimes, HOLDS_ITS_TIME } from "../calendars/free-time.server";
import { transactOnce, wasSubmitted } from "../submissions/once.server";
import { reserveMinutes } from "./reservations.server";
import { MAX_SESSION_MINUTES, readTimer } from "./timer";
import {
  findSession,
  findTimedSession,
  ranOutAt,
  runningFrom,
  type SessionStep,
  type TimedSession,
} from "./timer-state.server";

/** The booking grows with the session, but stops where the next one begins. */
async function extendedEnd(tx: Tx, session: TimedSession, minutes: number): Promise<Date | null> {
  if (!session.startsAt || !session.calendarId) return null;
  const wanted = intervalOf(session.startsAt, minutes);
  const inTheWay = await bookedTimes(tx, [session.calendarId], wanted, session.id);
  const limits = [wanted.endsAt, ...inTheWay.map((booking) => booking.startsAt)];
  return new Date(Math.min(...limits.map((limit) => limit.getTime())));
}

/** Where extra minutes fall: after those left on the timer, and after the session's own booking. */
function extraTimes(session: TimedSession, extraMinutes: number): Interval[] {
  const { allottedMs, elapsedMs } = readTimer(session.timer, session.minutes, now());
  const ends = [fromNow(allottedMs - elapsedMs)];
  if (session.endsAt && session.endsAt > now()) ends.push(session.endsAt);
  return ends.map((end) => intervalOf(end, extraMinutes));
}

export interface Clash {
  id: string;
  clientName: string;
  startsAt: string;
}

/** The other bookings of its consultant that a session would run into if it were extended now. */
export async function clashesOfExtending(
  actor: Principal,
  sessionId: string,
  extraMinutes: number,
): Promise<Clash[]> {
  authorize(actor, "sessions.run");
  const { timer, ...session } = await findSession(db, { actor, sessionId });
  if (!timer || session.finishedAt) return [];
  // A timer that was started without a booking is in no calendar.
  const { calendarId, staffId } = session;
  const whose = calendarId ? { calendarId } : { staffId };
  const isTeam = await hasTeam(db);
  const OR = extraTimes({ ...session, timer }, extraMinutes).map(overlapping);
  const bookings = await db.consultingSession.findMany({
    where: {
      ...(isTeam ? whose : {}),
      id: { not: sessionId },
      status: { in: HOLDS_ITS_TIME },
      OR,
    },
    include: { client: CLIENT_COLUMNS },
    orderBy: { startsAt: "asc" },
  });
  const calendar = calendarId ? { id: calendarId } : { userId: staffId };
  const calls = await db.introCall.findMany({
    where: { ...(isTeam && { calendar }), status: "booked", OR },
  });
  return [
    ...bookings.filter(hasTime).map((row) => ({ ...row, name: labelClient(row.client).name })),
    ...calls.map((row) => ({ ...row, name: "An intro call" })),
  ].map(({ id, name, startsAt }) => ({ id, clientName: name, startsAt: startsAt.toISOString() }));
}

interface Extension extends SessionStep {
  extraMinutes: number;
  /** The session's length as the page showed it. */
  seenMinutes?: number | null;
}

/** Allots more minutes: from the client's balance, or at a pay-afterwards session's own rate. */
export async function extendTimer(step: Extension): Promise<void> {
  const { actor, sessionId, extraMinutes, seenMinutes } = step;
  authorize(actor, "sessions.run");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const session = await findTimedSession(tx, { actor, sessionId });
    const { resumedAt, bankedMs } = session.timer;
    const minutes = session.minutes + extraMinutes;
    if (ranOutAt(session.timer)) throw new DomainError("This session's time has already run out.");
    if ((seenMinutes ?? session.minutes) !== session.minutes) {
      throw new DomainError(
        `This session was extended to ${formatCount(session.minutes, "minute")} meanwhile, so nothing was added. Extend it again if it needs more.`,
      );
    }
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
      clientId: session.clientId,
      subjectId: sessionId,
      before: { minutes: session.minutes },
      after: { minutes },
    });
  });
}

/** Extends a session, unless that runs into a booking of which the page gave no warning. */
export async function extendAsWarned(
  step: Extension & { warnedOf: string[] | undefined },
): Promise<"extended" | "needs_warning"> {
  const { actor, sessionId, extraMinutes, warnedOf } = step;
  const clashes = await clashesOfExtending(actor, sessionId, extraMinutes);
  const hasNewClash = warnedOf !== undefined && clashes.some(({ id }) => !warnedOf.includes(id));
  // A form that is sent again would be judged by the time that it has itself added.
  if (hasNewClash && !(await wasSubmitted(actor))) return "needs_warning";
  await extendTimer(step);
  return "extended";
}

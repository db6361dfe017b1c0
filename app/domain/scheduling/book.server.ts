import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { readClient } from "../accounts/clients.server";
import { DomainError } from "../basics/errors";
import { formatCount } from "../basics/format";
import { intervalOf } from "../basics/interval";
import { bookedTimes, freeSlots, rangeOpenTo } from "../calendars/free-time.server";
import { SLOT_STEP_MINUTES } from "../calendars/slots";
import { createPrepaidSession } from "../sessions/create.server";
import { assertNotFrozen } from "../sessions/reservations.server";
import { setSessionTime } from "../sessions/set-time.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { assertChangeable, findBooking } from "./access.server";
import { type BalanceQuery, chooseBalance } from "./balances.server";

interface TimeChoice {
  actor: Principal;
  startsAt: Date;
  /** The zone in which a client chose the time. It becomes the zone of their pages and mail. */
  timeZone?: string | null;
}

type NewSession = BalanceQuery & { actor: Principal; minutes: number };

/** Admins may book outside the hours and over blocked time, but never over another session. */
async function objectionForAdmin(
  tx: Tx,
  session: ConsultingSession,
  startsAt: Date,
): Promise<string | null> {
  if (startsAt < fromNow(-SLOT_STEP_MINUTES * MINUTE_MS)) return "That time has passed.";
  const clashes = await bookedTimes(tx, intervalOf(startsAt, session.minutes), session.id);
  return clashes.length > 0 ? "Another session is booked at that time." : null;
}

async function objectionForClient(
  tx: Tx,
  { id: sessionId, minutes }: ConsultingSession,
  startsAt: Date,
): Promise<string | null> {
  const { calendly, scheduling } = settings();
  if (calendly.enabled) return "Times are now chosen in Calendly.";
  if (startsAt < now()) return "That time has passed.";
  const open = rangeOpenTo(false);
  if (startsAt < open.startsAt) {
    return `Sessions are booked at least ${formatCount(scheduling.minimumNoticeHours, "hour")} ahead.`;
  }
  if (startsAt >= open.endsAt) {
    return `Sessions are booked at most ${formatCount(scheduling.horizonDays, "day")} ahead.`;
  }
  const within = intervalOf(startsAt, 1);
  const [slot] = await freeSlots(tx, { within, minutes, sessionId, isAdmin: false });
  return slot?.getTime() === startsAt.getTime() ? null : "That time is no longer available.";
}

/** Transactions take turns, so nobody can take the time between the check and the write. */
async function takeTime(tx: Tx, session: ConsultingSession, choice: TimeChoice): Promise<void> {
  const { actor, startsAt, timeZone } = choice;
  const objectionTo = isAgency(actor) ? objectionForAdmin : objectionForClient;
  const objection = await objectionTo(tx, session, startsAt);
  if (objection) throw new DomainError(`${objection} Please choose another time.`);
  if (timeZone && actor.kind === "person") {
    await tx.user.update({ where: { id: actor.id }, data: { timeZone } });
  }
  await setSessionTime(tx, { actor, session, startsAt });
}

async function createSession(tx: Tx, request: NewSession): Promise<ConsultingSession> {
  const { actor, minutes } = request;
  const { clientId } = scopeWithin(actor, "sessions.book", request.clientId);
  const { maxLengthMinutes } = settings().sessions;
  if (!Number.isInteger(minutes) || minutes < 1 || minutes > maxLengthMinutes) {
    throw new DomainError(`A session lasts from 1 to ${maxLengthMinutes} minutes.`);
  }
  const { closedAt, contact } = await readClient(tx, clientId);
  if (closedAt) throw new DomainError("That client was not found.", { code: "not_found" });
  const personId = actor.kind === "person" ? actor.id : contact.id;
  const { chosen } = await chooseBalance(tx, request);
  if (!chosen) throw new DomainError("That balance has no minutes available.");
  const { service, isTest } = chosen;
  return createPrepaidSession(tx, { actor, clientId, personId, service, isTest, minutes });
}

/** Books a new session out of a balance, reserving its minutes. Returns its id. */
export function bookSession(request: NewSession & TimeChoice): Promise<string> {
  return transactOnce(request.actor, async (tx) => {
    const session = await createSession(tx, request);
    await takeTime(tx, session, request);
    return session.id;
  });
}

/** Reserves the minutes for a session whose time will be chosen in Calendly. Returns its id. */
export function reserveSession(request: NewSession): Promise<string> {
  return transactOnce(request.actor, async (tx) => {
    // A reservation outlives its lot's expiry, so it must not be had for the asking.
    if (!settings().calendly.enabled) throw new DomainError("Choose a time to book this session.");
    return (await createSession(tx, request)).id;
  });
}

interface Scheduling extends TimeChoice {
  sessionId: string;
  /** The time that the page showed the session to have: null for none. */
  shownStartsAt?: Date | null;
}

/** Gives a pending session its time, or moves a scheduled one. */
export function scheduleSession(request: Scheduling): Promise<"booked" | "moved"> {
  const { actor, sessionId, startsAt, shownStartsAt } = request;
  return transactOnce(actor, async (tx) => {
    const session = await findBooking(tx, actor, sessionId);
    const current = session.startsAt?.getTime();
    if (session.status === "scheduled" && current === startsAt.getTime()) return "booked";
    assertChangeable(session, actor);
    if (shownStartsAt !== undefined && shownStartsAt?.getTime() !== current) {
      throw new DomainError(
        "This session's time has changed since you opened the page. Check it, then choose again.",
      );
    }
    if (session.status === "pending") await assertNotFrozen(tx, sessionId);
    await takeTime(tx, session, request);
    return session.status === "scheduled" ? "moved" : "booked";
  });
}

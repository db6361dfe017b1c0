import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { readClient } from "../accounts/clients.server";
import { DomainError } from "../basics/errors";
import { formatCount } from "../basics/format";
import { intervalOf } from "../basics/interval";
import { managesCalendar, readCalendar, type StaffCalendar } from "../calendars/calendar.server";
import {
  bookedTimes,
  rangeOpenTo,
  slotsByCalendar,
  takenIn,
  takenTimes,
} from "../calendars/free-time.server";
import { SLOT_STEP_MINUTES } from "../calendars/slots";
import { idsOf } from "../catalog/services";
import { ANYONE } from "../sessions/booking-rules";
import { createPrepaidSession } from "../sessions/create.server";
import { assertNotFrozen } from "../sessions/reservations.server";
import { setSessionTime } from "../sessions/set-time.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { assertChangeable, assertTimeAsShown, findBooking } from "./access.server";
import { bookedFor } from "./attendees.server";
import { type BalanceQuery, chooseBalance } from "./balances.server";
import { calendarsMeant, candidatesFor, leastBooked } from "./consultants.server";

interface TimeChoice {
  actor: Principal;
  startsAt: Date;
  /** The zone in which a client chose the time. It becomes the zone of their pages and mail. */
  timeZone?: string | null;
  /** A calendar's id or `ANYONE`. By default a session keeps its own, or prefers the usual one. */
  consultant?: string | null;
  /** Whom staff book it for. */
  personId?: string | null;
}

type NewSession = BalanceQuery & { actor: Principal; minutes: number };

function objectionTo({ actor, startsAt }: TimeChoice): string | null {
  if (isAgency(actor)) {
    return startsAt < fromNow(-SLOT_STEP_MINUTES * MINUTE_MS) ? "That time has passed." : null;
  }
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
  return null;
}

function refuseTime(objection: string): DomainError {
  return new DomainError(`${objection} Please choose another time.`);
}

/**
 * Those of the calendars that can take the session, preferring any that offer that slot. Whoever
 * manages a calendar may book outside its hours and over blocked time, but never over a session.
 */
async function freeAmong(
  tx: Tx,
  calendars: StaffCalendar[],
  { id: sessionId, minutes }: ConsultingSession,
  { actor, startsAt }: TimeChoice,
): Promise<StaffCalendar[]> {
  const isAdmin = isAgency(actor);
  const within = intervalOf(startsAt, 1);
  const offered = (await slotsByCalendar(tx, { calendars, within, minutes, sessionId, isAdmin }))
    .filter(({ slots }) => slots[0]?.getTime() === startsAt.getTime())
    .map(({ calendar }) => calendar);
  if (offered.length > 0) return offered;

  const managed = calendars.filter((calendar) => managesCalendar(actor, calendar));
  if (managed.length === 0) throw refuseTime("That time is no longer available.");
  const range = intervalOf(startsAt, minutes);
  const booked = await bookedTimes(tx, idsOf(managed), range, sessionId);
  const unbooked = managed.filter(({ id }) => takenIn(id, booked).length === 0);
  const taken = await takenTimes(tx, idsOf(unbooked), { range, sessionId });
  const idle = unbooked.filter(({ id }) => takenIn(id, taken).length === 0);
  return idle.length > 0 ? idle : unbooked;
}

async function chooseCalendar(
  tx: Tx,
  session: ConsultingSession,
  choice: TimeChoice,
): Promise<StaffCalendar> {
  const { actor, consultant, startsAt } = choice;
  const candidates = await candidatesFor(tx, { ...session, actor });
  const calendars = calendarsMeant(candidates, consultant || (candidates.current?.id ?? ANYONE));
  if (calendars.length === 0) {
    const isNamed = consultant && consultant !== ANYONE;
    throw new DomainError(
      isNamed
        ? "That consultant cannot be booked for this session. Please choose another."
        : "Nobody takes bookings for this service at the moment.",
    );
  }
  const free = await freeAmong(tx, calendars, session, choice);
  const usual = consultant ? undefined : free.find(({ id }) => id === candidates.usual?.id);
  const calendar = usual ?? (await leastBooked(tx, free, { id: session.id, startsAt }));
  if (!calendar) throw refuseTime("Another session is booked at that time.");
  return calendar;
}

/** Transactions take turns, so nobody can take the time between the check and the write. */
async function takeTime(tx: Tx, session: ConsultingSession, choice: TimeChoice): Promise<void> {
  const { actor, startsAt, timeZone } = choice;
  const objection = objectionTo(choice);
  if (objection) throw refuseTime(objection);
  const calendar = await chooseCalendar(tx, session, choice);
  if (timeZone && actor.kind === "person") {
    await tx.user.update({ where: { id: actor.id }, data: { timeZone } });
  }
  // Its invitation has gone to one person, so a booking that is moved stays theirs.
  const named = session.status === "pending" ? await bookedFor(tx, session, choice) : session;
  await setSessionTime(tx, { actor, session: named, startsAt, calendar });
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

async function isBookedAsAsked(
  tx: Tx,
  session: ConsultingSession,
  choice: TimeChoice,
): Promise<boolean> {
  const { status, startsAt, calendarId } = session;
  if (status !== "scheduled" || !calendarId || startsAt?.getTime() !== choice.startsAt.getTime())
    return false;
  const keepsConsultant = [ANYONE, calendarId].includes(choice.consultant || ANYONE);
  return keepsConsultant && (await readCalendar(tx, calendarId)).isStaffed;
}

/** Gives a pending session its time, or moves a scheduled one. */
export function scheduleSession(request: Scheduling): Promise<"booked" | "moved"> {
  const { actor, sessionId, shownStartsAt } = request;
  return transactOnce(actor, async (tx) => {
    const session = await findBooking(tx, actor, sessionId);
    if (await isBookedAsAsked(tx, session, request)) return "booked";
    assertChangeable(session, actor);
    assertTimeAsShown(session, shownStartsAt);
    if (session.status === "pending") await assertNotFrozen(tx, sessionId);
    await takeTime(tx, session, request);
    return session.status === "scheduled" ? "moved" : "booked";
  });
}

import { now } from "~/platform/clock";
import { type ConsultingSession, db, transact } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { hasTime, type Interval } from "../basics/interval";
import {
  bookableCalendars,
  type CalendarOption,
  offers,
  type StaffCalendar,
} from "../calendars/calendar.server";
import { bookedTimes, takenIn, takenTimes } from "../calendars/free-time.server";
import { openingsAround } from "../calendars/slots";
import { idsOf } from "../catalog/services";
import { setSessionTime } from "../sessions/set-time.server";
import type { SessionStep } from "../sessions/timer-state.server";
import { assertChangeable, assertTimeAsShown, findBooking } from "./access.server";

type Placed = Pick<ConsultingSession, "status" | "calendarId" | "startsAt" | "endsAt">;

function isAhead<Session extends Placed>(session: Session): session is Session & Interval {
  return session.status === "scheduled" && hasTime(session) && session.endsAt > now();
}

export function canReassign(actor: Principal, session: Placed, team: StaffCalendar[]): boolean {
  const hasColleague = team.some(({ id, isBookable }) => isBookable && id !== session.calendarId);
  return hasColleague && isAhead(session) && can(actor, "schedule.oversee");
}

/** Everybody else who takes bookings, with what stands in their way. */
export async function reassignOptions(
  actor: Principal,
  session: ConsultingSession,
): Promise<CalendarOption[]> {
  if (!can(actor, "schedule.oversee") || !isAhead(session)) return [];
  const others = (await bookableCalendars(db)).filter(({ id }) => id !== session.calendarId);
  if (others.length === 0) return [];
  const booked = await bookedTimes(db, idsOf(others), session);
  const taken = await takenTimes(db, idsOf(others), { range: session });
  const { startsAt, endsAt, minutes, service } = session;

  function standing(calendar: StaffCalendar): string {
    const { id, weeklyHours, zone } = calendar;
    if (takenIn(id, booked).length > 0) return "has another session then";
    if (takenIn(id, taken).length > 0) return "busy or away then";
    const openings = openingsAround({
      weeklyHours,
      timeZone: zone,
      range: { startsAt, endsAt },
      minutes,
    });
    if (!openings.some((open) => open.startsAt <= startsAt && open.endsAt >= endsAt))
      return "outside their hours";
    return offers(calendar, service) ? "free" : "free, but does not offer this service";
  }
  return others.map((calendar) => ({
    value: calendar.id,
    label: `${calendar.name} (${standing(calendar)})`,
  }));
}

interface Reassignment extends SessionStep {
  calendarId: string;
  shownStartsAt?: Date | null;
}

/** Returns the name of the new consultant. */
export async function reassignBooking(request: Reassignment): Promise<string> {
  const { actor, sessionId, calendarId, shownStartsAt } = request;
  authorize(actor, "schedule.oversee");
  return transact(async (tx) => {
    const session = await findBooking(tx, actor, sessionId);
    assertChangeable(session, actor);
    assertTimeAsShown(session, shownStartsAt);
    if (!isAhead(session)) {
      throw new DomainError(
        "Only a booking that is still to come can be reassigned. Choose a time for it.",
      );
    }
    const field = "calendarId";
    const calendar = (await bookableCalendars(tx)).find(({ id }) => id === calendarId);
    if (!calendar) throw new DomainError("Choose somebody who takes bookings", { field });
    if (calendarId === session.calendarId) return calendar.name;
    if ((await bookedTimes(tx, [calendarId], session)).length > 0) {
      throw new DomainError(`${calendar.name} has another session at that time`, { field });
    }
    const { startsAt, calendlyInviteeUri } = session;
    await setSessionTime(tx, { actor, session, startsAt, calendar, calendlyInviteeUri });
    return calendar.name;
  });
}

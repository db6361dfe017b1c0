/** With whom a session can be booked, and whom "anyone" turns out to be. */
import { db, type Tx } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import { isAgency, type Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { dateAt, weekAround } from "../basics/days";
import { fullName } from "../basics/format";
import { overlapping } from "../basics/interval";
import { sum } from "../basics/numbers";
import { hasTeam, listCalendars, offers, type StaffCalendar } from "../calendars/calendar.server";
import { startingWithin } from "../calendars/free-time.server";
import { ANYONE } from "../sessions/booking-rules";
import { settings } from "../settings/store.server";

interface Wanted {
  actor: Principal;
  clientId: string;
  service: string;
  /** Where the session is booked now. */
  calendarId?: string | null;
}

export interface Candidates {
  /** Those that the actor can ask for by name. */
  named: StaffCalendar[];
  anyone: StaffCalendar[];
  /** The session's own, while somebody holds it. */
  current: StaffCalendar | undefined;
  /** The client's usual consultant's, or else that of the consultant who is booking. */
  usual: StaffCalendar | undefined;
}

export async function candidatesFor(reader: Tx, wanted: Wanted): Promise<Candidates> {
  const { actor, clientId, service, calendarId } = wanted;
  const all = await listCalendars(reader);
  const current = all.find(({ id, isStaffed }) => id === calendarId && isStaffed);
  const isStaff = isAgency(actor);
  const isConsultant = isStaff && !can(actor, "schedule.oversee");
  // To give a booking to somebody else is an owner's decision, or the client's.
  if (current && isConsultant)
    return { named: [current], anyone: [current], current, usual: current };

  const offering = all.filter((calendar) => offers(calendar, service));
  const named = all.filter(
    (calendar) =>
      calendar === current || (isStaff ? calendar.isBookable : offering.includes(calendar)),
  );
  const client = await reader.client.findUnique({
    where: { id: clientId },
    select: { consultantId: true },
  });
  const heldBy = (id?: string | null): StaffCalendar | undefined =>
    offering.find(({ holder }) => holder !== null && holder.id === id);
  return {
    named,
    anyone: offering.length > 0 ? offering : named,
    current,
    usual: heldBy(client?.consultantId) ?? (isConsultant ? heldBy(actor.id) : undefined),
  };
}

/** The calendars that a choice stands for: none, if it is not on offer. */
export function calendarsMeant({ named, anyone }: Candidates, choice: string): StaffCalendar[] {
  return choice === ANYONE ? anyone : named.filter(({ id }) => id === choice);
}

/** The one with the fewest other bookings in that week of the business zone, or else the oldest. */
export async function leastBooked(
  reader: Tx,
  calendars: StaffCalendar[],
  { id, startsAt }: { id: string; startsAt: Date },
): Promise<StaffCalendar | undefined> {
  if (calendars.length < 2) return calendars[0];
  const { timeZone } = settings().site;
  const week = weekAround(dateAt(startsAt, timeZone), timeZone);
  const loads = await reader.consultingSession.groupBy({
    by: "calendarId",
    where: { ...startingWithin(week), id: { not: id } },
    _count: true,
  });
  const introLoads = await reader.introCall.groupBy({
    by: "calendarId",
    where: { status: "booked", ...overlapping(week), id: { not: id } },
    _count: true,
  });
  const loadOf = (calendar: StaffCalendar): number =>
    sum(
      [...loads, ...introLoads]
        .filter(({ calendarId }) => calendarId === calendar.id)
        .map(({ _count }) => _count),
    );
  return [...calendars].sort((a, b) => loadOf(a) - loadOf(b))[0];
}

/** Whose a session is. Null on a site of one, and until it is booked. */
export async function bookedWith(actor: Principal, id: string): Promise<string | null> {
  const session = await db.consultingSession.findUnique({
    where: { id, ...scopeOf(actor, "sessions.book") },
    select: { staff: { select: { firstName: true, lastName: true } } },
  });
  return session?.staff && (await hasTeam(db)) ? fullName(session.staff) : null;
}

/** A leaver's bookings, and the colleagues who could take them. */
import { now } from "~/platform/clock";
import type { IntroCall, Tx } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { callsToCome } from "../basics/calls-to-come";
import { hasTime, type Interval, overlaps } from "../basics/interval";
import { bookableCalendars, offers, type StaffCalendar } from "../calendars/calendar.server";
import { takenIn, takenTimes } from "../calendars/free-time.server";
import { idsOf } from "../catalog/services";
import type { Booking } from "../sessions/booking-mails.server";

/** A session or an intro call. */
type Upcoming = Interval & { id: string; name: string } & (
    | { session: Booking }
    | { call: IntroCall }
  );

export async function upcomingOf(reader: Tx, userId: string): Promise<Upcoming[]> {
  const calendar = { userId };
  const sessions = await reader.consultingSession.findMany({
    where: { calendar, status: "scheduled", endsAt: { gt: now() } },
    include: { client: CLIENT_COLUMNS },
  });
  const calls = await reader.introCall.findMany({ where: { calendar, ...callsToCome() } });
  return [
    ...sessions
      .filter(hasTime)
      .map((session) => ({ ...session, session, name: labelClient(session.client).name })),
    ...calls.map((call) => ({ ...call, call, name: `Intro call with ${call.email}` })),
  ].sort((a, b) => a.startsAt.getTime() - b.startsAt.getTime());
}

export async function colleaguesOf(reader: Tx, userId: string): Promise<StaffCalendar[]> {
  return (await bookableCalendars(reader)).filter(({ holder }) => holder && holder.id !== userId);
}

/** Tells which of the calendars have nothing during one of the bookings, which are in order. */
export async function freeDuring(
  reader: Tx,
  calendars: StaffCalendar[],
  bookings: Interval[],
): Promise<(booking: Interval) => StaffCalendar[]> {
  const range = {
    startsAt: bookings[0]?.startsAt ?? now(),
    endsAt: bookings.at(-1)?.endsAt ?? now(),
  };
  const taken = await takenTimes(reader, idsOf(calendars), { range });
  return (booking) =>
    calendars.filter(({ id }) => !takenIn(id, taken).some((time) => overlaps(time, booking)));
}

/** Whom "anyone" may mean for a booking. */
export function offering(calendars: StaffCalendar[], booking: Upcoming): StaffCalendar[] {
  if ("call" in booking) return calendars;
  return calendars.filter((calendar) => offers(calendar, booking.session.service));
}

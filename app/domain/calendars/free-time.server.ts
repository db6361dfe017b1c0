import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import type { Prisma, SessionStatus, Tx } from "~/platform/db/client.server";
import { hasTime, type Interval, intervalOf, overlapping, widen } from "../basics/interval";
import { idsOf } from "../catalog/services";
import { settings } from "../settings/store.server";
import { bookableCalendars, type StaffCalendar } from "./calendar.server";
import { bookableRange, findSlots } from "./slots";

export const HOLDS_ITS_TIME: SessionStatus[] = ["scheduled", "confirmed"];

/** How long an intro call's time is kept for a visitor who has yet to confirm it. */
export const HOLD_MINUTES = 15;

/** The requests for intro calls that are holding their time. One dated by a wrong clock is not. */
export function holdingRequests(): Prisma.IntroCallWhereInput {
  return { status: "requested", heldUntil: { gt: now(), lte: fromNow(HOLD_MINUTES * MINUTE_MS) } };
}

/** The blocks that close time in any of these calendars. */
export function blocksOf(calendarIds: string[]): Prisma.CalendarBlockWhereInput {
  return { OR: [{ calendarId: { in: calendarIds } }, { calendarId: null }] };
}

/** Time that is taken in one calendar or, with no `calendarId`, in all. */
export type Taken = Interval & { calendarId: string | null };

export function takenIn(calendarId: string, times: Taken[]): Taken[] {
  return times.filter((time) => (time.calendarId ?? calendarId) === calendarId);
}

function introCallTimes(
  reader: Tx,
  calendarIds: string[],
  where: Prisma.IntroCallWhereInput,
): Promise<Taken[]> {
  return reader.introCall.findMany({
    where: { ...where, calendarId: { in: calendarIds } },
    select: { calendarId: true, startsAt: true, endsAt: true },
  });
}

/** The sessions and intro calls booked in a range. One that is being moved is not in its own way. */
export async function bookedTimes(
  reader: Tx,
  calendarIds: string[],
  range: Interval,
  exceptId?: string,
): Promise<Taken[]> {
  const others = { id: { not: exceptId }, ...overlapping(range) };
  const sessions = await reader.consultingSession.findMany({
    where: {
      calendarId: { in: calendarIds },
      status: { in: HOLDS_ITS_TIME },
      ...others,
    },
    select: { calendarId: true, startsAt: true, endsAt: true },
  });
  const calls = await introCallTimes(reader, calendarIds, { status: "booked", ...others });
  return [...sessions.filter(hasTime), ...calls];
}

/** Bookings, holds, blocks and busy times, with `bufferMinutes` around each meeting. */
export async function takenTimes(
  reader: Tx,
  calendarIds: string[],
  {
    range,
    bufferMinutes = 0,
    sessionId,
    callId,
  }: { range: Interval; bufferMinutes?: number; sessionId?: string; callId?: string },
): Promise<Taken[]> {
  const searched = widen(range, bufferMinutes);
  const where = overlapping(searched);
  const blocks = await reader.calendarBlock.findMany({
    where: { ...where, ...blocksOf(calendarIds) },
  });
  const busy = await reader.busyTime.findMany({
    where: { ...where, calendar: { calendarId: { in: calendarIds } } },
    select: { startsAt: true, endsAt: true, calendar: { select: { calendarId: true } } },
  });
  const holds = { ...where, ...holdingRequests(), id: { not: callId } };
  const meetings = [
    ...(await bookedTimes(reader, calendarIds, searched, sessionId ?? callId)),
    ...(await introCallTimes(reader, calendarIds, holds)),
    ...busy.map(({ calendar, ...time }) => ({ ...time, ...calendar })),
    ...blocks.filter((block) => block.kind === "internal"),
  ];
  return [
    ...blocks,
    ...meetings.map((meeting) => ({ ...meeting, ...widen(meeting, bufferMinutes) })),
  ];
}

/** When a booking may start. Admins give no notice. */
export function rangeOpenTo(isAdmin: boolean): Interval {
  const rules = settings().scheduling;
  return bookableRange(isAdmin ? { ...rules, minimumNoticeHours: 0 } : rules, now());
}

export interface FreeSlotQuery {
  within: Interval;
  minutes: number;
  isAdmin: boolean;
  /** The session or the intro call that is being moved. */
  sessionId?: string;
  callId?: string;
  /** Time that is closed to this kind of booking alone. */
  closed?: Taken[];
  /** Every bookable one by default. */
  calendars?: StaffCalendar[];
}

/** The free starts of each calendar. */
export async function slotsByCalendar(
  reader: Tx,
  query: FreeSlotQuery,
): Promise<{ calendar: StaffCalendar; slots: Date[] }[]> {
  const { within, minutes, isAdmin, sessionId, callId, closed = [] } = query;
  const open = rangeOpenTo(isAdmin);
  const startsAt = within.startsAt > open.startsAt ? within.startsAt : open.startsAt;
  const endsAt = within.endsAt < open.endsAt ? within.endsAt : open.endsAt;
  if (startsAt >= endsAt) return [];

  const calendars = query.calendars ?? (await bookableCalendars(reader));
  const taken = await takenTimes(reader, idsOf(calendars), {
    range: { startsAt, endsAt: intervalOf(endsAt, minutes).endsAt },
    bufferMinutes: settings().scheduling.bufferMinutes,
    sessionId,
    callId,
  });
  return calendars.map((calendar) => ({
    calendar,
    slots: findSlots({
      weeklyHours: calendar.weeklyHours,
      timeZone: calendar.zone,
      range: { startsAt, endsAt },
      minutes,
      taken: takenIn(calendar.id, [...taken, ...closed]),
    }),
  }));
}

/** The starts at which at least one of the calendars is free, in order. */
export async function freeSlots(reader: Tx, query: FreeSlotQuery): Promise<Date[]> {
  const starts = (await slotsByCalendar(reader, query)).flatMap(({ slots }) => slots.map(Number));
  return [...new Set(starts)].sort((a, b) => a - b).map((start) => new Date(start));
}

export const SHOWN_STATUSES: SessionStatus[] = ["scheduled", "confirmed", "completed"];

/** What a calendar and its feed show, given a time. */
export const ON_THE_CALENDAR: Prisma.ConsultingSessionWhereInput = {
  status: { in: SHOWN_STATUSES },
  // Put this way round, SQLite goes by the time and not through every session that is not archived.
  NOT: { archivedAt: { not: null } },
};

export function startingWithin({ startsAt, endsAt }: Interval): Prisma.ConsultingSessionWhereInput {
  return { ...ON_THE_CALENDAR, startsAt: { gte: startsAt, lt: endsAt } };
}

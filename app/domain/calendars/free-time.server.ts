import { now } from "~/platform/clock";
import type { Prisma, SessionStatus, Tx } from "~/platform/db/client.server";
import { hasTime, type Interval, intervalOf, overlapping, widen } from "../basics/interval";
import { idsOf } from "../catalog/services";
import { settings } from "../settings/store.server";
import { bookableCalendars, type StaffCalendar } from "./calendar.server";
import { bookableRange, findSlots } from "./slots";

export const HOLDS_ITS_TIME: SessionStatus[] = ["scheduled", "confirmed"];

/** The blocks that close time in any of these calendars. */
export function blocksOf(calendarIds: string[]): Prisma.CalendarBlockWhereInput {
  return { OR: [{ calendarId: { in: calendarIds } }, { calendarId: null }] };
}

/** Time that is taken in one calendar or, with no `calendarId`, in all. */
export type Taken = Interval & { calendarId: string | null };

export function takenIn(calendarId: string, times: Taken[]): Taken[] {
  return times.filter((time) => (time.calendarId ?? calendarId) === calendarId);
}

/** The times of the bookings in a range. A session that is being moved is not in its own way. */
export async function bookedTimes(
  reader: Tx,
  calendarIds: string[],
  range: Interval,
  exceptSessionId?: string,
): Promise<Taken[]> {
  const sessions = await reader.consultingSession.findMany({
    where: {
      calendarId: { in: calendarIds },
      status: { in: HOLDS_ITS_TIME },
      id: { not: exceptSessionId },
      ...overlapping(range),
    },
    select: { calendarId: true, startsAt: true, endsAt: true },
  });
  return sessions.filter(hasTime);
}

/** Bookings, blocks and busy times, with `bufferMinutes` around each meeting. */
export async function takenTimes(
  reader: Tx,
  calendarIds: string[],
  {
    range,
    bufferMinutes = 0,
    sessionId,
  }: { range: Interval; bufferMinutes?: number; sessionId?: string },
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
  const meetings = [
    ...(await bookedTimes(reader, calendarIds, searched, sessionId)),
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

interface FreeSlotQuery {
  within: Interval;
  minutes: number;
  isAdmin: boolean;
  sessionId?: string;
  /** Every bookable one by default. */
  calendars?: StaffCalendar[];
}

/** The free starts of each calendar. */
export async function slotsByCalendar(
  reader: Tx,
  query: FreeSlotQuery,
): Promise<{ calendar: StaffCalendar; slots: Date[] }[]> {
  const { within, minutes, isAdmin, sessionId } = query;
  const open = rangeOpenTo(isAdmin);
  const startsAt = within.startsAt > open.startsAt ? within.startsAt : open.startsAt;
  const endsAt = within.endsAt < open.endsAt ? within.endsAt : open.endsAt;
  if (startsAt >= endsAt) return [];

  const calendars = query.calendars ?? (await bookableCalendars(reader));
  const taken = await takenTimes(reader, idsOf(calendars), {
    range: { startsAt, endsAt: intervalOf(endsAt, minutes).endsAt },
    bufferMinutes: settings().scheduling.bufferMinutes,
    sessionId,
  });
  return calendars.map((calendar) => ({
    calendar,
    slots: findSlots({
      weeklyHours: calendar.weeklyHours,
      timeZone: calendar.zone,
      range: { startsAt, endsAt },
      minutes,
      taken: takenIn(calendar.id, taken),
    }),
  }));
}

/** The starts at which at least one of the calendars is free, in order. */
export async function freeSlots(reader: Tx, query: FreeSlotQuery): Promise<Date[]> {
  const starts = (await slotsByCalendar(reader, query)).flatMap(({ slots }) => slots.map(Number));
  return [...new Set(starts)].sort((a, b) => a - b).map((start) => new Date(start));
}

/** What a calendar and its feed show, given a time. */
export const ON_THE_CALENDAR: Prisma.ConsultingSessionWhereInput = {
  status: { in: ["scheduled", "confirmed", "completed"] },
  // Put this way round, SQLite goes by the time and not through every session that is not archived.
  NOT: { archivedAt: { not: null } },
};

export function startingWithin({ startsAt, endsAt }: Interval): Prisma.ConsultingSessionWhereInput {
  return { ...ON_THE_CALENDAR, startsAt: { gte: startsAt, lt: endsAt } };
}

import { now } from "~/platform/clock";
import type { Prisma, SessionStatus, Tx } from "~/platform/db/client.server";
import { hasTime, type Interval, intervalOf, overlapping, widen } from "../basics/interval";
import { settings } from "../settings/store.server";
import { agencyCalendar } from "./calendar.server";
import { bookableRange, findSlots } from "./slots";

export const HOLDS_ITS_TIME: SessionStatus[] = ["scheduled", "confirmed"];

/** The times of the bookings in a range. A session that is being moved is not in its own way. */
export async function bookedTimes(
  reader: Tx,
  range: Interval,
  exceptSessionId?: string,
): Promise<Interval[]> {
  const sessions = await reader.consultingSession.findMany({
    where: { status: { in: HOLDS_ITS_TIME }, id: { not: exceptSessionId }, ...overlapping(range) },
    select: { startsAt: true, endsAt: true },
  });
  return sessions.filter(hasTime);
}

async function takenTimes(reader: Tx, range: Interval, sessionId?: string): Promise<Interval[]> {
  const { bufferMinutes } = settings().scheduling;
  const searched = widen(range, bufferMinutes);
  const where = overlapping(searched);
  const blocks = await reader.calendarBlock.findMany({ where });
  const meetings = [
    ...(await bookedTimes(reader, searched, sessionId)),
    ...(await reader.busyTime.findMany({ where, select: { startsAt: true, endsAt: true } })),
    ...blocks.filter((block) => block.kind === "internal"),
  ];
  return [...blocks, ...meetings.map((meeting) => widen(meeting, bufferMinutes))];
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
}

export async function freeSlots(reader: Tx, query: FreeSlotQuery): Promise<Date[]> {
  const { within, minutes, isAdmin, sessionId } = query;
  const open = rangeOpenTo(isAdmin);
  const startsAt = within.startsAt > open.startsAt ? within.startsAt : open.startsAt;
  const endsAt = within.endsAt < open.endsAt ? within.endsAt : open.endsAt;
  if (startsAt >= endsAt) return [];

  const reach = { startsAt, endsAt: intervalOf(endsAt, minutes).endsAt };
  const { weeklyHours, timeZone } = await agencyCalendar(reader);
  return findSlots({
    weeklyHours,
    timeZone: timeZone ?? settings().site.timeZone,
    range: { startsAt, endsAt },
    minutes,
    taken: await takenTimes(reader, reach, sessionId),
  });
}

/** What the agency's calendar and its feed show, given a time. */
export const ON_THE_CALENDAR: Prisma.ConsultingSessionWhereInput = {
  status: { in: ["scheduled", "confirmed", "completed"] },
  // Put this way round, SQLite goes by the time and not through every session that is not archived.
  NOT: { archivedAt: { not: null } },
};

import { now } from "~/platform/clock";
import {
  type CalendarBlockKind,
  db,
  type Prisma,
  type SessionStatus,
} from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { addDays, dateAt, daysOfMonth, monthOf, spanOfDates, weekAround } from "../basics/days";
import { hasTime, type Interval, minutesIn, overlapping, overlaps } from "../basics/interval";
import { freeSlots, ON_THE_CALENDAR } from "../calendars/free-time.server";
import { countSeparateSlots } from "../calendars/slots";
import { serviceName } from "../catalog/store.server";
import { canMarkNoShow } from "../sessions/booking-rules";
import { settings } from "../settings/store.server";
import { type MonthQuery, type MonthView, neighbours, readMonthQuery } from "./month-view";

const TILE_SLOT_MINUTES = 30;
/** Far more than a day can hold side by side. */
const MAX_ENTRIES = 100;

export interface AgendaEntry {
  id: string;
  type: "consultation" | "busy" | CalendarBlockKind;
  title: string;
  note: string | null;
  startsAt: string;
  minutes: number;
  isAllDay: boolean;
  session?: { clientId: string; status: SessionStatus; isNoShow: boolean; canMarkNoShow: boolean };
}

export interface Agenda {
  grid: MonthView;
  entries: AgendaEntry[];
  tiles: { today: number; week: number; freeSlots: number; weekMinutes: number };
}

function sessionsWithin({ startsAt, endsAt }: Interval): Prisma.ConsultingSessionWhereInput {
  return { ...ON_THE_CALENDAR, startsAt: { gte: startsAt, lt: endsAt } };
}

/** The part of an entry that falls on the day. */
function timing(
  entry: Interval,
  day: Interval,
): Pick<AgendaEntry, "startsAt" | "minutes" | "isAllDay"> {
  const startsAt = entry.startsAt > day.startsAt ? entry.startsAt : day.startsAt;
  const endsAt = entry.endsAt < day.endsAt ? entry.endsAt : day.endsAt;
  const minutes = minutesIn({ startsAt, endsAt });
  return { startsAt: startsAt.toISOString(), minutes, isAllDay: minutes === minutesIn(day) };
}

async function consultationsOn(day: Interval): Promise<AgendaEntry[]> {
  const sessions = await db.consultingSession.findMany({
    where: sessionsWithin(day),
    include: { client: CLIENT_COLUMNS },
    orderBy: { startsAt: "asc" },
    take: MAX_ENTRIES,
  });
  return sessions.filter(hasTime).map((session) => ({
    id: session.id,
    type: "consultation",
    title: labelClient(session.client).name,
    note: serviceName(session.service),
    startsAt: session.startsAt.toISOString(),
    minutes: session.minutes,
    isAllDay: false,
    session: {
      clientId: session.clientId,
      status: session.status,
      isNoShow: session.isNoShow,
      canMarkNoShow: canMarkNoShow(session, now()),
    },
  }));
}

async function entriesOn(day: Interval): Promise<AgendaEntry[]> {
  const query = { where: overlapping(day), take: MAX_ENTRIES };
  const blocks = await db.calendarBlock.findMany(query);
  const busy = await db.busyTime.findMany({
    ...query,
    include: { calendar: { select: { name: true } } },
  });
  const entries: AgendaEntry[] = [
    ...(await consultationsOn(day)),
    ...blocks.map(({ id, kind, title, ...time }) => ({
      id,
      type: kind,
      title,
      note: null,
      ...timing(time, day),
    })),
    ...busy.map(({ id, calendar, ...time }) => ({
      id: `busy-${id}`,
      type: "busy" as const,
      title: calendar.name,
      note: null,
      ...timing(time, day),
    })),
  ];
  return entries.sort((a, b) => a.startsAt.localeCompare(b.startsAt));
}

async function countByDay(month: string, zone: string): Promise<MonthView["days"]> {
  const days = daysOfMonth(month, zone);
  const span = spanOfDates(`${month}-01`, `${month}-${days.length}`, zone);
  const select = { startsAt: true, endsAt: true };
  const sessions = await db.consultingSession.findMany({ where: sessionsWithin(span), select });
  const blocks = await db.calendarBlock.findMany({ where: overlapping(span), select });
  const starts = sessions.filter(hasTime).map((session) => session.startsAt.getTime());
  return days.map((day) => {
    const [from, to] = [day.startsAt.getTime(), day.endsAt.getTime()];
    const sessionCount = starts.filter((start) => start >= from && start < to).length;
    const blockCount = blocks.filter((block) => overlaps(block, day)).length;
    return { date: day.date, count: sessionCount + blockCount };
  });
}

async function loadTiles(today: string, zone: string): Promise<Agenda["tiles"]> {
  const week = await db.consultingSession.aggregate({
    where: sessionsWithin(weekAround(today, zone)),
    _count: true,
    _sum: { minutes: true },
  });
  const within = spanOfDates(today, addDays(today, 6), zone);
  const slots = await freeSlots(db, { within, minutes: TILE_SLOT_MINUTES, isAdmin: false });
  const { bufferMinutes } = settings().scheduling;
  return {
    today: await db.consultingSession.count({
      where: sessionsWithin(spanOfDates(today, today, zone)),
    }),
    week: week._count,
    weekMinutes: week._sum.minutes ?? 0,
    freeSlots: countSeparateSlots(slots, TILE_SLOT_MINUTES + bufferMinutes),
  };
}

/** The admin's calendar in their own zone. With no day picked, the schedule is today's. */
export async function loadAgenda(
  actor: Principal,
  query: MonthQuery,
  zone: string,
): Promise<Agenda> {
  authorize(actor, "calendar.manage");
  const today = dateAt(now(), zone);
  const asked = readMonthQuery(query);
  const month = asked.month ?? monthOf(today);
  const day = asked.day ?? today;
  const days = await countByDay(month, zone);
  return {
    grid: { month, ...neighbours(month), today, picked: asked.day, days },
    entries: await entriesOn(spanOfDates(day, day, zone)),
    tiles: await loadTiles(today, zone),
  };
}

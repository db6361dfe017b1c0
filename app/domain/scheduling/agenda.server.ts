import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { addDays, dateAt, daysOfMonth, monthOf, spanOfDates, weekAround } from "../basics/days";
import { overlapping, overlaps } from "../basics/interval";
import { blocksOf, slotsByCalendar } from "../calendars/free-time.server";
import { countSeparateSlots } from "../calendars/slots";
import { idsOf } from "../catalog/services";
import { settings } from "../settings/store.server";
import {
  type AgendaEntry,
  type CalendarView,
  countSessions,
  entriesWithin,
  introCallsIn,
  readView,
  scheduleOf,
  sessionsIn,
  type TeamChoice,
  teamChoice,
} from "./entries.server";
import { type MonthQuery, type MonthView, neighbours, readMonthQuery } from "./month-view";

const TILE_SLOT_MINUTES = 30;

export interface Agenda {
  team: TeamChoice;
  grid: MonthView;
  entries: AgendaEntry[];
  tiles: { today: number; week: number; freeSlots: number; weekMinutes: number };
}

async function countByDay(
  view: CalendarView,
  month: string,
  zone: string,
): Promise<MonthView["days"]> {
  const days = daysOfMonth(month, zone);
  const span = spanOfDates(`${month}-01`, `${month}-${days.length}`, zone);
  const select = { startsAt: true, endsAt: true };
  const sessionCounts = await countSessions(view, days);
  const blocks = await db.calendarBlock.findMany({
    where: { ...overlapping(span), ...blocksOf(idsOf(view.shown)) },
    select,
  });
  const calls = await db.introCall.findMany({ where: introCallsIn(view, span), select });
  return days.map((day, index) => {
    const callCount = calls.filter(
      ({ startsAt }) => startsAt >= day.startsAt && startsAt < day.endsAt,
    ).length;
    const blockCount = blocks.filter((block) => overlaps(block, day)).length;
    return { date: day.date, count: (sessionCounts[index] ?? 0) + callCount + blockCount };
  });
}

async function loadTiles(
  view: CalendarView,
  today: string,
  zone: string,
): Promise<Agenda["tiles"]> {
  const week = await db.consultingSession.aggregate({
    where: sessionsIn(view, weekAround(today, zone)),
    _count: true,
    _sum: { minutes: true },
  });
  const free = await slotsByCalendar(db, {
    calendars: view.shown.filter(({ isBookable }) => isBookable),
    within: spanOfDates(today, addDays(today, 6), zone),
    minutes: TILE_SLOT_MINUTES,
    isAdmin: false,
  });
  const spacing = TILE_SLOT_MINUTES + settings().scheduling.bufferMinutes;
  return {
    today: await db.consultingSession.count({
      where: sessionsIn(view, spanOfDates(today, today, zone)),
    }),
    week: week._count,
    weekMinutes: week._sum.minutes ?? 0,
    freeSlots: free.reduce((sum, { slots }) => sum + countSeparateSlots(slots, spacing), 0),
  };
}

/** The admin's calendar in their own zone. With no day picked, the schedule is today's. */
export async function loadAgenda(
  actor: Principal,
  query: MonthQuery & { calendar?: string },
  zone: string,
): Promise<Agenda> {
  const view = await readView(actor, query.calendar);
  const today = dateAt(now(), zone);
  const asked = readMonthQuery(query);
  const month = asked.month ?? monthOf(today);
  const day = spanOfDates(asked.day ?? today, asked.day ?? today, zone);
  const days = await countByDay(view, month, zone);
  return {
    team: teamChoice(view),
    grid: { month, ...neighbours(month), today, picked: asked.day, days },
    entries: scheduleOf(await entriesWithin(view, day), day),
    tiles: await loadTiles(view, today, zone),
  };
}

/** What the panel's calendar shows, in its month and in its week. */
import { storedDate } from "~/internals/prisma/stored-date";
import { now } from "~/platform/clock";
import {
  type CalendarBlockKind,
  db,
  Prisma,
  type SessionStatus,
} from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { fullName } from "../basics/format";
import { clip, hasTime, type Interval, minutesIn, overlapping, overlaps } from "../basics/interval";
import {
  asOption,
  type CalendarOption,
  listCalendars,
  managesCalendar,
  type StaffCalendar,
} from "../calendars/calendar.server";
import { blocksOf, SHOWN_STATUSES, startingWithin } from "../calendars/free-time.server";
import { EVERYONE } from "../calendars/names";
import { idsOf } from "../catalog/services";
import { serviceName } from "../catalog/store.server";
import { canMarkNoShow } from "../sessions/booking-rules";
import { mayRun } from "../sessions/ownership";
import { canReassign } from "./reassign.server";

/** Far more than a week can show side by side. */
const MAX_ENTRIES = 1000;

/** Whose entries a viewer has asked for. */
export interface CalendarView {
  actor: Principal;
  /** Every calendar in use, of which `shown` are one or all. */
  team: StaffCalendar[];
  shown: StaffCalendar[];
  /** A calendar's id, or `EVERYONE`. */
  choice: string;
}

/** An owner starts with the whole team, and a consultant with their own. */
export async function readView(
  actor: Principal,
  asked: string | null | undefined,
): Promise<CalendarView> {
  authorize(actor, "calendar.manage");
  const team = await listCalendars(db);
  const startsOnTeam = asked === EVERYONE || can(actor, "schedule.oversee");
  const one =
    team.find(({ id }) => id === asked) ??
    (startsOnTeam ? undefined : team.find(({ userId }) => userId === actor.id));
  return { actor, team, shown: one ? [one] : team, choice: one?.id ?? EVERYONE };
}

export function sessionsIn(
  { choice }: CalendarView,
  span: Interval,
): Prisma.ConsultingSessionWhereInput {
  return { ...startingWithin(span), ...(choice !== EVERYONE && { calendarId: choice }) };
}

/** How many `sessionsIn` finds on each of the days. A team's month is too many to fetch and count. */
export async function countSessions({ choice }: CalendarView, days: Interval[]): Promise<number[]> {
  const bounds = days.map(({ startsAt, endsAt }) => [startsAt, endsAt].map(storedDate));
  const rows = await db.$queryRaw<{ count: number }[]>`
    SELECT (
      SELECT total(1) FROM ConsultingSession
      WHERE startsAt >= day.value ->> 0 AND startsAt < day.value ->> 1
        AND +status IN (${Prisma.join(SHOWN_STATUSES)}) AND +archivedAt IS NULL
        AND ${choice} IN (${EVERYONE}, calendarId)) AS count
    FROM json_each(${JSON.stringify(bounds)}) day ORDER BY day.key`;
  return rows.map(({ count }) => count);
}

export interface Entry extends Interval {
  id: string;
  type: "consultation" | "intro" | "busy" | CalendarBlockKind;
  title: string;
  note: string | null;
  /** Null for what applies to everyone. */
  calendarId: string | null;
  /** Null on a site of one. */
  whose: string | null;
  canChange: boolean;
  /** Whose intro call it is. */
  leadId?: string;
  session?: {
    clientId: string;
    minutes: number;
    status: SessionStatus;
    isNoShow: boolean;
    canMarkNoShow: boolean;
    canReassign: boolean;
  };
}

/** Why a colleague is away is their own business. */
const PLAIN_TITLES = { day_off: "Day off", blocked: "Blocked time", busy: "Busy" };

/** A team's week has hundreds of sessions, and each column that is read costs time. */
const SESSION_COLUMNS = {
  id: true,
  calendarId: true,
  staffId: true,
  service: true,
  status: true,
  isNoShow: true,
  minutes: true,
  startsAt: true,
  endsAt: true,
  client: CLIENT_COLUMNS,
  staff: { select: { firstName: true, lastName: true } },
} satisfies Prisma.ConsultingSessionSelect;

async function consultations(view: CalendarView, span: Interval): Promise<Entry[]> {
  const { actor, team } = view;
  const sessions = await db.consultingSession.findMany({
    where: sessionsIn(view, span),
    select: SESSION_COLUMNS,
    orderBy: { startsAt: "asc" },
    take: MAX_ENTRIES,
  });
  return sessions.filter(hasTime).map((session) => {
    const { id, calendarId, startsAt, endsAt, client, minutes, status, isNoShow, staff } = session;

    return {
      id,
      type: "consultation",
      title: labelClient(client).name,
      note: serviceName(session.service),
      startsAt,
      endsAt,
      calendarId,
      whose: team.length > 1 && staff ? fullName(staff) : null,
      canChange: mayRun(actor, session),
      session: {
        clientId: client.id,
        minutes,
        status,
        isNoShow,
        canMarkNoShow: canMarkNoShow(session, now()),
        canReassign: canReassign(actor, session, team),
      },
    };
  });
}

export function introCallsIn({ shown }: CalendarView, span: Interval): Prisma.IntroCallWhereInput {
  return { status: "booked", calendarId: { in: idsOf(shown) }, ...overlapping(span) };
}

async function introCalls(view: CalendarView, span: Interval): Promise<Entry[]> {
  const { actor, team } = view;
  const calls = await db.introCall.findMany({
    where: introCallsIn(view, span),
    include: { lead: { select: { id: true, firstName: true, lastName: true } } },
    take: MAX_ENTRIES,
  });
  return calls.flatMap(({ id, lead, calendarId, startsAt, endsAt }): Entry[] => {
    const calendar = team.find((other) => other.id === calendarId);
    if (!lead || !calendar) return [];
    const whose = team.length > 1 ? calendar.name : null;
    const canChange = managesCalendar(actor, calendar) && endsAt > now();
    const about = {
      type: "intro",
      title: fullName(lead),
      note: "Intro call",
      leadId: lead.id,
    } as const;
    return [{ ...about, id, startsAt, endsAt, calendarId, whose, canChange }];
  });
}

/** The sessions that start in a span, and the intro calls, blocks and busy times that touch it. */
export async function entriesWithin(view: CalendarView, span: Interval): Promise<Entry[]> {
  const { actor, team, shown } = view;
  const blocks = await db.calendarBlock.findMany({
    where: { ...overlapping(span), ...blocksOf(idsOf(shown)) },
    take: MAX_ENTRIES,
  });
  const busy = await db.busyTime.findMany({
    where: { ...overlapping(span), calendar: { calendarId: { in: idsOf(shown) } } },
    include: { calendar: { select: { name: true, calendarId: true } } },
    take: MAX_ENTRIES,
  });
  const closures = [
    ...blocks,
    ...busy.map(({ id, calendar: { name, calendarId }, startsAt, endsAt }) => ({
      id: `busy-${id}`,
      kind: "busy" as const,
      title: name,
      calendarId,
      startsAt,
      endsAt,
    })),
  ].map(({ id, kind, title, calendarId, startsAt, endsAt }): Entry => {
    const calendar = team.find((other) => other.id === calendarId);
    const manages = managesCalendar(actor, calendar ?? { userId: null });
    const isPrivate = calendar && !manages && kind !== "internal";
    return {
      id,
      type: kind,
      title: isPrivate ? PLAIN_TITLES[kind] : title,
      note: null,
      startsAt,
      endsAt,
      calendarId,
      whose: team.length > 1 ? (calendar?.name ?? "Everyone") : null,
      canChange: manages && kind !== "busy",
    };
  });
  return [...(await consultations(view, span)), ...(await introCalls(view, span)), ...closures];
}

export interface AgendaEntry extends Omit<Entry, keyof Interval> {
  startsAt: string;
  minutes: number;
  isAllDay: boolean;
}

/** One day's list. A session belongs to the day of its start, and the others are cut to the day. */
export function scheduleOf(entries: Entry[], day: Interval): AgendaEntry[] {
  return entries
    .filter((entry) =>
      entry.session
        ? entry.startsAt >= day.startsAt && entry.startsAt < day.endsAt
        : overlaps(entry, day),
    )
    .map(({ startsAt, endsAt, ...entry }) => {
      const part = clip({ startsAt, endsAt }, day);
      const minutes = entry.session?.minutes ?? minutesIn(part);
      const isAllDay = !entry.session && minutes === minutesIn(day);
      return { ...entry, startsAt: part.startsAt.toISOString(), minutes, isAllDay };
    })
    .sort((a, b) => a.startsAt.localeCompare(b.startsAt));
}

/** The calendars between which the page can switch. Empty on a site of one. */
export interface TeamChoice {
  options: CalendarOption[];
  chosen: string;
  /** The chosen calendar, if it is one of several and the viewer may change its settings. */
  managed: string | null;
}

export function teamChoice({ actor, team, choice }: CalendarView): TeamChoice {
  const choices = team.length > 1 ? team : [];
  const managed = choices.find(
    (calendar) => calendar.id === choice && calendar.isStaffed && managesCalendar(actor, calendar),
  );
  return { options: choices.map(asOption), chosen: choice, managed: managed?.id ?? null };
}

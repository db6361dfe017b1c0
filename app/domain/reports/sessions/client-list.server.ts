import { now } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import type { Person, Principal } from "../../access/principal";
import { reaches, scopeOf, scopeWithin } from "../../access/scope";
import { type Paged, paginate } from "../../basics/paging";
import { listCalendars } from "../../calendars/calendar.server";
import { canClientChange } from "../../sessions/booking-rules";
import { noteForClient, UNFINISHED } from "../../sessions/status";
import { settings } from "../../settings/store.server";
import { minutesUsedBy } from "../time-used.server";
import {
  type SessionSummary,
  type SessionWithParts,
  summarise,
  SUMMARY_PARTS,
} from "./summary.server";

export interface ClientSession extends SessionSummary {
  /** False for a member who looks at a colleague's. */
  isViewersToBook: boolean;
  /** Whether the client may still move or cancel it. */
  canChange: boolean;
  meetingLink: string | null;
}

async function forClient(actor: Principal, sessions: SessionWithParts[]): Promise<ClientSession[]> {
  const { cancellationNoticeHours } = settings().scheduling;
  const hasCall = ({ startsAt, status }: SessionWithParts): boolean =>
    startsAt !== null && UNFINISHED.includes(status);
  const calendars = await listCalendars(db);
  const linkOf = ({ calendarId }: SessionWithParts): string | null =>
    calendars.find(({ id }) => id === calendarId)?.meetingLink ?? null;
  return sessions.map((session) => {
    const isViewersToBook = reaches(actor, "sessions.book", session);
    return {
      ...summarise(actor, session, calendars.length > 1),
      note: noteForClient(session),
      isViewersToBook,
      canChange: isViewersToBook && canClientChange(session, cancellationNoticeHours, now()),
      meetingLink: hasCall(session) ? linkOf(session) : null,
    };
  });
}

/** Under way first, then booked and soonest first, then waiting for a time. */
const MOST_PRESSING: Prisma.ConsultingSessionOrderByWithRelationInput[] = [
  { timer: { startedAt: "desc" } },
  { startsAt: { sort: "asc", nulls: "last" } },
  { createdAt: "asc" },
];

export async function nextSessionOf(actor: Person): Promise<ClientSession | null> {
  if (!can(actor, "sessions.read")) return null;
  const sessions = await db.consultingSession.findMany({
    take: 1,
    where: { ...scopeOf(actor, "sessions.read"), status: { in: UNFINISHED } },
    orderBy: MOST_PRESSING,
    include: SUMMARY_PARTS,
  });
  const [next = null] = await forClient(actor, sessions);
  return next;
}

export interface ClientSessions {
  stats: { total: number; active: number; completed: number; usedMinutes: number };
  list: Paged<ClientSession>;
}

/** A client's active sessions, most pressing first, and then the finished ones, newest first. */
export async function sessionsOfClient(
  actor: Principal,
  clientId: string,
  page: number,
): Promise<ClientSessions> {
  const where = { ...scopeWithin(actor, "sessions.read", clientId), archivedAt: null };
  const groups = await db.consultingSession.groupBy({
    by: "status",
    where,
    _count: true,
  });
  const stats = { total: 0, active: 0, completed: 0, usedMinutes: await minutesUsedBy(clientId) };
  for (const { status, _count } of groups) {
    stats.total += _count;
    if (status === "completed") stats.completed += _count;
    if (UNFINISHED.includes(status)) stats.active += _count;
  }

  const list = await paginate(page, stats.total, async (window) => {
    const sessions = await db.consultingSession.findMany({
      ...window,
      where,
      orderBy: [{ finishedAt: { sort: "desc", nulls: "first" } }, ...MOST_PRESSING],
      include: SUMMARY_PARTS,
    });
    return forClient(actor, sessions);
  });
  return { stats, list };
}

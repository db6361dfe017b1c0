import { now } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { type Paged, paginate } from "../../basics/paging";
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
  /** Whether the client may still move or cancel it. */
  canChange: boolean;
  meetingLink: string | null;
}

function forClient(session: SessionWithParts): ClientSession {
  const { scheduling } = settings();
  const hasCall = session.startsAt !== null && UNFINISHED.includes(session.status);
  return {
    ...summarise(session),
    note: noteForClient(session),
    canChange: canClientChange(session, scheduling.cancellationNoticeHours, now()),
    meetingLink: hasCall ? scheduling.meetingLink : null,
  };
}

/** Under way first, then booked and soonest first, then waiting for a time. */
const MOST_PRESSING: Prisma.ConsultingSessionOrderByWithRelationInput[] = [
  { timer: { startedAt: "desc" } },
  { startsAt: { sort: "asc", nulls: "last" } },
  { createdAt: "asc" },
];

export async function nextSessionOf(userId: string): Promise<ClientSession | null> {
  const session = await db.consultingSession.findFirst({
    where: { userId, status: { in: UNFINISHED } },
    orderBy: MOST_PRESSING,
    include: SUMMARY_PARTS,
  });
  return session && forClient(session);
}

export interface ClientSessions {
  stats: { total: number; active: number; completed: number; usedMinutes: number };
  list: Paged<ClientSession>;
}

/** A client's active sessions, most pressing first, and then the finished ones, newest first. */
export async function sessionsOfClient(userId: string, page: number): Promise<ClientSessions> {
  const where = { userId, archivedAt: null };
  const groups = await db.consultingSession.groupBy({
    by: "status",
    where,
    _count: true,
  });
  const stats = { total: 0, active: 0, completed: 0, usedMinutes: await minutesUsedBy(userId) };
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
    return sessions.map(forClient);
  });
  return { stats, list };
}

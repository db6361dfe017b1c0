import { type AuditEvent, db, type Prisma } from "~/platform/db/client.server";
import { countLimit, type Paged, paginate } from "../paging";
import { isDate, MINUTES_IN_DAY, wallTime } from "../scheduling/days";
import { everyWordIn, personPlaces } from "../search";
import { among, shortlistAuditEvents } from "../shortlist.server";
import { changesOf, type FieldChange } from "./changes";

/** Keeps a search for a common word within SQLite's limit on parameters. */
const MAX_PEOPLE_MATCHED = 500;

export interface AuditFilter {
  search?: string;
  action?: string;
  /** The user whom the events concern. */
  userId?: string;
  /** Days of `timeZone`, as `2027-03-12`, both included. Anything else means no limit. */
  from?: string;
  to?: string;
  timeZone: string;
  page: number;
}

export interface AuditRow {
  id: number;
  createdAt: string;
  actorLabel: string;
  action: string;
  summary: string;
  user: { id: string; email: string } | null;
  changes: FieldChange[];
}

/** The instant `minute` minutes into a day, or undefined for text that is no date. */
function limit(text = "", minute: number, zone: string): Date | undefined {
  const day = text.trim();
  return isDate(day) ? wallTime(day, minute, zone) : undefined;
}

/** Events by or about the people that the search names, or whose summary holds its words. */
async function matching(search: string | undefined): Promise<Prisma.AuditEventWhereInput> {
  if (!search) return {};
  const people = await db.user.findMany({
    where: everyWordIn(search, personPlaces),
    select: { id: true },
    take: MAX_PEOPLE_MATCHED,
  });
  return {
    OR: [
      {
        userId: among(
          people.map(({ id }) => id),
          "",
        ),
      },
      {
        ...(await shortlistAuditEvents(search)),
        ...everyWordIn(search, (text) => [{ summary: text }, { actorLabel: text }]),
      },
    ],
  };
}

async function describeEvents(events: AuditEvent[], timeZone: string): Promise<AuditRow[]> {
  const users = await db.user.findMany({
    where: { id: { in: events.flatMap(({ userId }) => userId ?? []) } },
    select: { id: true, email: true },
  });
  return events.map((event) => ({
    id: event.id,
    createdAt: event.createdAt.toISOString(),
    actorLabel: event.actorLabel,
    action: event.action,
    summary: event.summary,
    user: users.find(({ id }) => id === event.userId) ?? null,
    changes: changesOf(event, timeZone),
  }));
}

/** Newest first. */
export async function listAuditEvents(filter: AuditFilter): Promise<Paged<AuditRow>> {
  const { action, userId, timeZone } = filter;
  const where = {
    action,
    userId,
    createdAt: {
      gte: limit(filter.from, 0, timeZone),
      lt: limit(filter.to, MINUTES_IN_DAY, timeZone),
    },
    ...(await matching(filter.search)),
  };
  const orderBy = { id: "desc" } as const;
  const total = await db.auditEvent.count({ where, orderBy, take: countLimit(filter.page) });
  return paginate(filter.page, total, async (window) => {
    const events = await db.auditEvent.findMany({ where, orderBy, ...window });
    return describeEvents(events, timeZone);
  });
}

/** Every action in the log. It hops through the index, where DISTINCT would read all of it. */
export async function auditActions(): Promise<string[]> {
  const rows = await db.$queryRaw<{ name: string }[]>`
    WITH RECURSIVE actions(name) AS (
      SELECT min("action") FROM "AuditEvent"
      UNION ALL
      SELECT (SELECT min("action") FROM "AuditEvent" WHERE "action" > name)
      FROM actions WHERE name IS NOT NULL
    )
    SELECT name FROM actions WHERE name IS NOT NULL`;
  return rows.map(({ name }) => name);
}

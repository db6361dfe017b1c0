import { type AuditEvent, db, Prisma } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { MINUTES_IN_DAY, wallTime } from "../../basics/days";
import { countLimit, type Paged, paginate } from "../../basics/paging";
import { parseDate } from "../../basics/typed-date";
import { changesOf, type FieldChange } from "./changes.server";
import { matchingEvents } from "./matching.server";

export interface AuditFilter {
  search?: string;
  action?: string;
  /** The client whom the events concern. */
  clientId?: string;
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
  /** Whom it concerns, with the id of their client. A deleted user has no page to link to. */
  user: { id: string; email: string; company?: string } | "deleted" | null;
  changes: FieldChange[];
}

/** The instant `minute` minutes into a day, or undefined for text that is no date. */
function limit(text = "", minute: number, zone: string): Date | undefined {
  const day = parseDate(text);
  return day ? wallTime(day, minute, zone) : undefined;
}

/** The person whose account an event is about, who may be any of their client's people. */
function accountIn({ action, subjectId }: AuditEvent): string | null {
  return action.startsWith("user.") ? subjectId : null;
}

async function describeEvents(events: AuditEvent[], timeZone: string): Promise<AuditRow[]> {
  const clients = await db.client.findMany({
    where: { id: { in: events.flatMap(({ clientId }) => clientId ?? []) }, closedAt: null },
    ...CLIENT_COLUMNS,
  });
  const people = await db.user.findMany({
    where: { id: { in: events.flatMap((event) => accountIn(event) ?? []) }, anonymisedAt: null },
    select: { id: true, clientId: true, email: true },
  });

  function concerned(event: AuditEvent): AuditRow["user"] {
    const userId = accountIn(event);
    if (userId) {
      const person = people.find(({ id }) => id === userId);
      return person ? { id: person.clientId, email: person.email } : "deleted";
    }
    if (!event.clientId) return null;
    const client = clients.find(({ id }) => id === event.clientId);
    if (!client) return "deleted";
    return { id: client.id, email: labelClient(client).email, company: client.name ?? undefined };
  }

  return events.map((event) => ({
    id: event.id,
    createdAt: event.createdAt.toISOString(),
    actorLabel: event.actorLabel,
    action: event.action,
    summary: event.summary,
    user: concerned(event),
    changes: changesOf(event, timeZone),
  }));
}

async function conditionsOf(filter: AuditFilter): Promise<Prisma.Sql> {
  const { search = "", action, clientId, timeZone } = filter;
  const from = limit(filter.from, 0, timeZone);
  const until = limit(filter.to, MINUTES_IN_DAY, timeZone);
  const conditions = [
    await matchingEvents(search),
    action && Prisma.sql`"action" = ${action}`,
    clientId && Prisma.sql`clientId = ${clientId}`,
    from && Prisma.sql`createdAt >= ${from}`,
    until && Prisma.sql`createdAt < ${until}`,
  ];
  return Prisma.join(conditions.filter(Boolean), " AND ");
}

/** Newest first. */
export async function listAuditEvents(
  actor: Principal,
  filter: AuditFilter,
): Promise<Paged<AuditRow>> {
  authorize(actor, "site.manage");
  const ids = Prisma.sql`SELECT id FROM AuditEvent WHERE ${await conditionsOf(filter)} ORDER BY id DESC`;
  const [counted] = await db.$queryRaw<{ total: bigint }[]>`
    SELECT count(*) AS total FROM (${ids} LIMIT ${countLimit(filter.page)})`;
  return paginate(filter.page, Number(counted?.total), async ({ skip, take }) => {
    const page = await db.$queryRaw<{ id: bigint }[]>`${ids} LIMIT ${take} OFFSET ${skip}`;
    const events = await db.auditEvent.findMany({
      where: { id: { in: page.map(({ id }) => Number(id)) } },
      orderBy: { id: "desc" },
    });
    return describeEvents(events, filter.timeZone);
  });
}

/** Every action in the log. It hops through the index, where DISTINCT would read all of it. */
export async function auditActions(actor: Principal): Promise<string[]> {
  authorize(actor, "site.manage");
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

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
import { type ClientTax, type TaxedPrice, type Taxes, totalTax, withTax } from "../../tax/compute";
import { clientTax } from "../../tax/rates.server";
import { talliesOfClient } from "../tallies.server";
import { minutesUsedSql } from "../time-used.server";
import { SESSION_COUNTS, type SessionCounts } from "./counts.server";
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
  /** For a pay-afterwards session: its bill, or until then the most that it can come to. */
  taxedPrice: TaxedPrice | null;
}

function taxedPriceOf(
  { billing, finishedAt, priceCents, order }: SessionWithParts,
  tax: ClientTax,
): TaxedPrice | null {
  if (billing !== "afterwards") return null;
  if (!finishedAt) return withTax(priceCents, tax);
  if (!order) return null;
  const taxes = order.taxes as Taxes | null;
  return { netCents: order.priceCents - totalTax(taxes), taxes, totalCents: order.priceCents };
}

async function forClient(actor: Principal, sessions: SessionWithParts[]): Promise<ClientSession[]> {
  const { cancellationNoticeHours } = settings().scheduling;
  const hasCall = ({ startsAt, status }: SessionWithParts): boolean =>
    startsAt !== null && UNFINISHED.includes(status);
  const calendars = await listCalendars(db);
  const clientId = can(actor, "orders.read") && sessions[0]?.clientId;
  const tax = clientId && (await clientTax(db, clientId));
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
      taxedPrice: tax ? taxedPriceOf(session, tax) : null,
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
    where: { ...scopeOf(actor, "sessions.read"), archivedAt: null, status: { in: UNFINISHED } },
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

/**
 * A client's active sessions, most pressing first, and then the finished ones, newest first. They
 * are read apart, since one order for both would sort the client's whole history.
 */
export async function sessionsInOrder(
  actor: Principal,
  clientId: string,
  { skip, take }: { skip: number; take: number },
): Promise<ClientSession[]> {
  const where = { ...scopeWithin(actor, "sessions.read", clientId), archivedAt: null };
  const unfinished = { ...where, finishedAt: null };
  const activeCount = await db.consultingSession.count({ where: unfinished });
  const active =
    skip < activeCount
      ? await db.consultingSession.findMany({
          skip,
          take,
          where: unfinished,
          orderBy: MOST_PRESSING,
          include: SUMMARY_PARTS,
        })
      : [];
  const finished = await db.consultingSession.findMany({
    skip: Math.max(0, skip - activeCount),
    take: take - active.length,
    // A range, unlike `not: null`, has SQLite read the index in order.
    where: { ...where, finishedAt: { gte: new Date(0) } },
    orderBy: [{ finishedAt: "desc" }, ...MOST_PRESSING],
    include: SUMMARY_PARTS,
  });
  return forClient(actor, [...active, ...finished]);
}

export async function sessionsOfClient(
  actor: Principal,
  clientId: string,
  page: number,
): Promise<ClientSessions> {
  scopeWithin(actor, "sessions.read", clientId);
  const [counts] = await db.$queryRaw<[SessionCounts & { usedMinutes: number }]>`
    SELECT ${SESSION_COUNTS}, ${minutesUsedSql(clientId)} AS usedMinutes
    FROM ${talliesOfClient("sessionsOfClient", clientId)}`;
  const { sessions: total, activeSessions: active, completedSessions: completed } = counts;
  return {
    stats: { total, active, completed, usedMinutes: counts.usedMinutes },
    list: await paginate(page, total, (window) => sessionsInOrder(actor, clientId, window)),
  };
}

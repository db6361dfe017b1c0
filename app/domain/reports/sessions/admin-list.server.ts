import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { can } from "../../access/permissions";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../../accounts/client-label";
import { found } from "../../basics/errors";
import { PAGE_SIZE, type Paged } from "../../basics/paging";
import { listCalendars, type StaffCalendar } from "../../calendars/calendar.server";
import { spendableLots } from "../../ledger/balance.server";
import { totalFreeMinutes } from "../../ledger/lot";
import { canReassign } from "../../scheduling/reassign.server";
import { canMarkNoShow, offSchedule } from "../../sessions/booking-rules";
import type { CancelOutcome } from "../../sessions/cancel-outcome";
import { cancelOutcome } from "../../sessions/cancel-outcome.server";
import { assertMayRun, mayRun } from "../../sessions/ownership";
import type { SessionFilter } from "../../sessions/status";
import { matchingPurses } from "../purse-search.server";
import { statsFor } from "../revenue.server";
import { readTallies } from "../tallies.server";
import { pageOfSessionIds } from "./list-order.server";
import { type SessionSummary, summarise, SUMMARY_PARTS } from "./summary.server";

const include = { ...SUMMARY_PARTS, client: CLIENT_COLUMNS };

export interface AdminSession extends SessionSummary {
  client: ClientLabel;
  isArchived: boolean;
  /** Whether the viewer may time, move, correct or delete it. */
  canRun: boolean;
  canReassign: boolean;
  canMarkNoShow: boolean;
  canTakePayment: boolean;
}

interface Viewing {
  actor: Principal;
  team: StaffCalendar[];
}

async function viewing(actor: Principal): Promise<Viewing> {
  return { actor, team: await listCalendars(db) };
}

function forAdmin(
  session: Prisma.ConsultingSessionGetPayload<{ include: typeof include }>,
  { actor, team }: Viewing,
): AdminSession {
  const summary = summarise(actor, session, team.length > 1);
  return {
    ...summary,
    client: labelClient(session.client),
    isArchived: session.archivedAt !== null,
    canRun: mayRun(actor, session),
    canReassign: canReassign(actor, session, team),
    canMarkNoShow: canMarkNoShow(session, now()),
    canTakePayment:
      summary.bill?.status === "open" && isStripeConfigured() && can(actor, "orders.pay"),
  };
}

export interface SessionStats {
  total: number;
  completed: number;
  clients: number;
  /** Null for a role that sees no money. */
  revenueCents: number | null;
}

async function sessionStats(): Promise<SessionStats> {
  const sums = await readTallies(["sessions", "completedSessions", "sessionClients", "revenue"]);
  return {
    total: sums.sessions,
    completed: sums.completedSessions,
    clients: sums.sessionClients,
    revenueCents: sums.revenue,
  };
}

async function justRanOut(): Promise<string[]> {
  const timers = await db.timer.findMany({
    where: { state: "stopped", dueAt: { gte: fromNow(-MINUTE_MS) } },
    select: { sessionId: true },
  });
  return timers.map(({ sessionId }) => sessionId);
}

export interface SessionsOverview {
  stats: SessionStats;
  /** Running or paused. These head the page, and are left out of `list`. */
  live: AdminSession[];
  list: Paged<AdminSession>;
  /** The ids of sessions that completed by themselves in the last minute. */
  justRanOut: string[];
  /** By whom the list can be narrowed. Empty on a site of one. */
  staffOptions: { value: string; label: string }[];
}

async function inOrder(ids: string[], view: Viewing): Promise<AdminSession[]> {
  const sessions = await db.consultingSession.findMany({ where: { id: { in: ids } }, include });
  return sessions
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map((session) => forAdmin(session, view));
}

interface SessionQuery {
  search: string;
  filter?: SessionFilter;
  staffId?: string;
  page: number;
}

export async function sessionsOverview(
  actor: Principal,
  { search, filter, staffId, page }: SessionQuery,
): Promise<SessionsOverview> {
  authorize(actor, "sessions.read");
  const view = await viewing(actor);
  const matching = { ...(await matchingPurses(search)), staffId };
  const live = await db.consultingSession.findMany({
    // None is archived, but saying so lets an index find them among a client's whole history.
    where: { ...matching, status: "confirmed", archivedAt: null },
    orderBy: { timer: { startedAt: "desc" } },
    take: PAGE_SIZE,
    include,
  });

  const notLive = { ...matching, id: { notIn: live.map(({ id }) => id) } };
  const ids = await pageOfSessionIds({ matching: notLive, filter, page });
  return {
    stats: statsFor(actor, await sessionStats()),
    live: live.map((session) => forAdmin(session, view)),
    list: { ...ids, rows: await inOrder(ids.rows, view) },
    justRanOut: await justRanOut(),
    staffOptions:
      view.team.length > 1
        ? view.team.flatMap(({ userId, name }) => (userId ? { value: userId, label: name } : []))
        : [],
  };
}

export interface SessionDetail extends AdminSession {
  /** The minutes that the client's balance could still add to it. */
  availableMinutes: number;
  ifCancelled: CancelOutcome;
  /** Whether it raised a bill. Unlike `bill`, every role is told. */
  isBilled: boolean;
}

/** For a dialog that changes the session. */
export async function sessionForAdmin(actor: Principal, id: string): Promise<SessionDetail> {
  authorize(actor, "sessions.run");
  const session = found(
    await db.consultingSession.findUnique({ where: { id }, include }),
    "session",
  );
  assertMayRun(actor, session);
  return {
    ...forAdmin(session, await viewing(actor)),
    availableMinutes: totalFreeMinutes(await spendableLots(db, session)),
    ifCancelled: await cancelOutcome(db, session),
    isBilled: session.billing === "afterwards" && session.orderId !== null,
  };
}

export interface OffScheduleStart {
  session: AdminSession;
  timing: "ahead" | "over";
}

/** Null unless the session waits for a booked time that is not about now. */
export async function offScheduleStart(
  actor: Principal,
  id: string,
): Promise<OffScheduleStart | null> {
  authorize(actor, "sessions.read");
  const session = await db.consultingSession.findUnique({
    where: { id, status: "scheduled" },
    include,
  });
  const timing = session && mayRun(actor, session) ? offSchedule(session, now()) : null;
  return session && timing && { session: forAdmin(session, await viewing(actor)), timing };
}

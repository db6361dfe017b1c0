import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { found } from "../errors";
import { spendableLots } from "../ledger/balance.server";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../ledger/client-label";
import { totalFreeMinutes } from "../ledger/lot";
import { matchingPurses } from "../ledger/purse-search.server";
import { countLimit, PAGE_SIZE, type Paged, paginate } from "../paging";
import { untilBooksChange } from "../reports/remember.server";
import { revenueCents } from "../reports/revenue.server";
import { canMarkNoShow } from "../scheduling/rules";
import type { SessionFilter } from "./status";
import { type SessionSummary, summarise, SUMMARY_PARTS } from "./summary.server";

type Where = Prisma.ConsultingSessionWhereInput;

const include = { ...SUMMARY_PARTS, user: CLIENT_COLUMNS };

export interface AdminSession extends SessionSummary {
  client: ClientLabel;
  isArchived: boolean;
  canMarkNoShow: boolean;
  canTakePayment: boolean;
}

function forAdmin(
  session: Prisma.ConsultingSessionGetPayload<{ include: typeof include }>,
): AdminSession {
  const summary = summarise(session);
  return {
    ...summary,
    client: labelClient(session.user),
    isArchived: session.archivedAt !== null,
    canMarkNoShow: canMarkNoShow(session, now()),
    canTakePayment: summary.bill?.status === "open" && isStripeConfigured(),
  };
}

export interface SessionStats {
  total: number;
  completed: number;
  clients: number;
  revenueCents: number;
}

const sessionStats = untilBooksChange<SessionStats>(async () => {
  const [counts] = await db.$queryRaw<Record<"total" | "completed" | "clients", bigint>[]>`
    SELECT count(*) AS total, count(*) FILTER (WHERE status = 'completed') AS completed,
      count(DISTINCT userId) AS clients
    FROM ConsultingSession WHERE archivedAt IS NULL`;
  return {
    total: Number(counts?.total),
    completed: Number(counts?.completed),
    clients: Number(counts?.clients),
    revenueCents: await revenueCents(),
  };
});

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
}

function filtered(filter: SessionFilter | undefined): Where {
  if (filter === "deleted") return { archivedAt: { lte: now() } };
  if (filter === "missed") return { status: "scheduled", endsAt: { lt: now() } };
  return { archivedAt: null, status: filter };
}

function orderFor(filter?: SessionFilter): Prisma.ConsultingSessionOrderByWithRelationInput {
  if (filter === "deleted") return { archivedAt: "desc" };
  return filter === "scheduled" ? { startsAt: "asc" } : { createdAt: "desc" };
}

interface SessionQuery {
  search: string;
  filter?: SessionFilter;
  page: number;
}

export async function sessionsOverview({
  search,
  filter,
  page,
}: SessionQuery): Promise<SessionsOverview> {
  const matching = await matchingPurses(search);
  const live = await db.consultingSession.findMany({
    where: { ...matching, status: "confirmed" },
    orderBy: { timer: { startedAt: "desc" } },
    take: PAGE_SIZE,
    include,
  });

  const where = { ...matching, ...filtered(filter), id: { notIn: live.map(({ id }) => id) } };
  const orderBy = orderFor(filter);
  const total = await db.consultingSession.count({ where, orderBy, take: countLimit(page) });
  const list = await paginate(page, total, async (window) => {
    const sessions = await db.consultingSession.findMany({
      ...window,
      where,
      orderBy,
      include,
    });
    return sessions.map(forAdmin);
  });
  return {
    stats: await sessionStats(),
    live: live.map(forAdmin),
    list,
    justRanOut: await justRanOut(),
  };
}

/** One session, with the minutes that its client's balance could still add to it. */
export async function sessionForAdmin(
  id: string,
): Promise<AdminSession & { availableMinutes: number }> {
  const session = found(
    await db.consultingSession.findUnique({ where: { id }, include }),
    "session",
  );
  const lots = await spendableLots(db, session);
  const availableMinutes = totalFreeMinutes(lots);
  return { ...forAdmin(session), availableMinutes };
}

import { db, type LedgerKind, type Prisma } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { ledgerOwners, ledgerOwnersSql } from "../accounts/merged-clients.server";
import { fullName } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { hasTeam } from "../calendars/calendar.server";
import { ANY_SERVICE } from "../catalog/services";
import { serviceName } from "../catalog/store.server";
import { reasonFor } from "../ledger/reasons";
import { businessDate } from "../settings/books.server";
import type { Period } from "./period.server";
import { type Account, accountKey, type StatementLine } from "./statement";

export interface StatementQuery {
  actor: Principal;
  clientId: string;
  period: Period;
  service?: string;
}

const EXPORT_BATCH = 100;

const ACTIVITIES: Record<LedgerKind, string> = {
  purchase: "Purchase",
  reserve: "Reservation",
  release: "Release",
  use: "Time used",
  adjust: "Adjustment",
  refund: "Refund",
  expire: "Expiry",
  import: "Opening balance",
  merge: "Merge",
};

const NAME = { select: { firstName: true, lastName: true } };

const ENTRY = {
  id: true,
  createdAt: true,
  kind: true,
  reason: true,
  totalDelta: true,
  usedDelta: true,
  reservedDelta: true,
  lot: { select: { service: true, isTest: true, label: true } },
  session: {
    select: { service: true, note: true, kind: true, workedOn: true, person: NAME, staff: NAME },
  },
} satisfies Prisma.LedgerEntrySelect;

type Entry = Prisma.LedgerEntryGetPayload<{ select: typeof ENTRY }>;

/** Minutes by account name. */
type Balances = Map<string, number>;

/**
 * Reserving and releasing leave the unused minutes as they were, so they make no line. Nor does a
 * merge, since the statement shows both histories.
 */
async function entriesIn(query: StatementQuery): Promise<Prisma.LedgerEntryWhereInput> {
  const { actor, clientId, period, service } = query;
  scopeWithin(actor, "hours.read", clientId);
  return {
    clientId: { in: await ledgerOwners(db, clientId) },
    pairId: null,
    createdAt: { gte: period.start, lt: period.end },
    lot: service ? { service } : undefined,
    NOT: { totalDelta: 0, usedDelta: 0 },
  };
}

/** People who have been removed count, since their sessions stay. */
export async function namesPeople({ clientId }: StatementQuery): Promise<boolean> {
  return (await db.user.count({ where: { clientId }, take: 2 })) > 1;
}

interface Reading {
  actor: Principal;
  withPeople: boolean;
  isTeam: boolean;
  balances: Balances;
}

/** An account of hours for any service does not say by itself what they were spent on. */
function workedUnder({ lot, session }: Pick<Entry, "lot" | "session">): string {
  return session && lot.service === ANY_SERVICE ? ` (${serviceName(session.service)})` : "";
}

/** A sole consultant's session is dated by its own line, and can be nobody else's. */
function workOf(
  { session, createdAt, usedDelta, reservedDelta }: Entry,
  isTeam: boolean,
): StatementLine["work"] {
  if (!session?.workedOn || usedDelta === 0) return null;
  const wasEntered = session.kind === "desk" && reservedDelta === 0;
  return {
    date: session.workedOn,
    by: session.staff && fullName(session.staff),
    isWorthSaying: isTeam || wasEntered || session.workedOn !== businessDate(createdAt),
  };
}

/** Takes entries oldest first, and carries `balances` forward through them. */
function toLines(
  entries: Entry[],
  { actor, withPeople, isTeam, balances }: Reading,
): StatementLine[] {
  return entries.map((entry) => {
    const { id, createdAt, kind, reason, totalDelta, usedDelta, lot, session } = entry;
    const minutes = totalDelta - usedDelta;
    const balance = (balances.get(accountKey(lot)) ?? 0) + minutes;
    balances.set(accountKey(lot), balance);
    return {
      id,
      at: createdAt.toISOString(),
      service: lot.service,
      isTest: lot.isTest,
      activity: ACTIVITIES[kind],
      detail: reasonFor(actor, reason) + workedUnder({ lot, session }),
      lotLabel: lot.label,
      workNote: usedDelta === 0 ? null : (session?.note ?? null),
      person: withPeople && session?.person ? fullName(session.person) : null,
      work: workOf(entry, isTeam),
      minutes,
      balance,
    };
  });
}

async function balancesBefore(clientId: string, entry: Entry | undefined): Promise<Balances> {
  if (!entry) return new Map();
  const rows = await db.$queryRaw<(Account & { minutes: number })[]>`
    SELECT lot.service, lot.isTest, total(totalDelta - usedDelta) AS minutes
    FROM LedgerEntry entry JOIN Lot lot ON lot.id = entry.lotId
    WHERE entry.clientId IN (${ledgerOwnersSql(clientId)}) AND pairId IS NULL
      AND (entry.createdAt, entry.id) < (${entry.createdAt}, ${entry.id})
    GROUP BY lot.service, lot.isTest`;
  return new Map(rows.map((row) => [accountKey(row), row.minutes]));
}

async function readingFrom(query: StatementQuery, first: Entry | undefined): Promise<Reading> {
  const balances = await balancesBefore(query.clientId, first);
  return {
    actor: query.actor,
    withPeople: await namesPeople(query),
    isTeam: await hasTeam(db),
    balances,
  };
}

/** One page of the statement, newest first. */
export async function statementPage(
  query: StatementQuery,
  page: number,
): Promise<Paged<StatementLine>> {
  const where = await entriesIn(query);
  return paginate(page, await db.ledgerEntry.count({ where }), async (window) => {
    const newestFirst = await db.ledgerEntry.findMany({
      where,
      select: ENTRY,
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      ...window,
    });
    const entries = newestFirst.toReversed();
    return toLines(entries, await readingFrom(query, entries[0])).toReversed();
  });
}

/** The whole statement in batches, oldest first. */
export async function* statementBatches(query: StatementQuery): AsyncGenerator<StatementLine[]> {
  const where = await entriesIn(query);
  const batchAfter = (last?: Entry): Promise<Entry[]> =>
    db.ledgerEntry.findMany({
      where,
      select: ENTRY,
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
      take: EXPORT_BATCH,
      ...(last && { cursor: { id: last.id }, skip: 1 }),
    });

  let entries = await batchAfter();
  const reading = await readingFrom(query, entries[0]);
  while (entries.length > 0) {
    yield toLines(entries, reading);
    entries = await batchAfter(entries.at(-1));
  }
}

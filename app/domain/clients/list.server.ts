import { now } from "~/platform/clock";
import { db, Prisma } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../accounts/client-label";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { idsOf } from "../catalog/services";
import { OWED_SQL } from "../orders/open-orders.server";
import { matchingClients } from "../search/shortlist.server";

export interface ListedClient extends ClientLabel {
  peopleCount: number;
  /** Real minutes that it has not used yet, booked or not. */
  leftMinutes: number;
  /** Null for a role that sees no money. */
  owedCents: number | null;
  lastActiveAt: string;
}

/** Everyone on the staff has a client too, which counts only once it has been used. */
export const LISTED_CLIENTS: Prisma.ClientWhereInput = {
  closedAt: null,
  OR: [
    { people: { some: { staffRole: null, anonymisedAt: null } } },
    { lots: { some: {} } },
    { orders: { some: {} } },
    { sessions: { some: {} } },
    { tickets: { some: {} } },
  ],
};

type Figures = Omit<ListedClient, "name" | "email" | "lastActiveAt"> & {
  lastActiveAt: Date | string;
};

/** Only what the role may read counts as activity. */
function lastActivity(actor: Principal): Prisma.Sql {
  const sources = [
    ["LedgerEntry", "createdAt", "hours.read"],
    ["ConsultingSession", "createdAt", "sessions.read"],
    ["Order", "createdAt", "orders.read"],
    ["Ticket", "updatedAt", "tickets.handle"],
  ] as const;
  const latest = sources
    .filter(([, , permission]) => can(actor, permission))
    .map(
      ([table, at]) =>
        `coalesce((SELECT max(${at}) FROM "${table}" WHERE clientId = Client.id), '')`,
    );
  return Prisma.raw(`max(Client.createdAt, ${latest.join()})`);
}

/** One query for a page of clients. Each sum reads one client's rows, through an index. */
export async function withFigures(
  actor: Principal,
  clients: ClientLabel[],
): Promise<ListedClient[]> {
  const owed = can(actor, "orders.read")
    ? Prisma.sql`(SELECT total(outstandingCents) FROM "Order" WHERE clientId = Client.id AND NOT isTest AND ${OWED_SQL})`
    : Prisma.sql`NULL`;
  const rows = await db.$queryRaw<Figures[]>`
    SELECT Client.id,
      (SELECT total(anonymisedAt IS NULL) FROM User WHERE clientId = Client.id) AS peopleCount,
      (SELECT total(iif(expiresAt <= ${now()}, reservedMinutes, totalMinutes - usedMinutes))
        FROM Lot WHERE clientId = Client.id AND voidedAt IS NULL AND NOT isTest) AS leftMinutes,
      ${owed} AS owedCents,
      ${lastActivity(actor)} AS lastActiveAt
    FROM json_each(${JSON.stringify(idsOf(clients))}) AS wanted
    CROSS JOIN Client ON Client.id = wanted.value`;

  return clients.flatMap((client) => {
    const figures = rows.find(({ id }) => id === client.id);
    if (!figures) return [];
    return { ...client, ...figures, lastActiveAt: new Date(figures.lastActiveAt).toISOString() };
  });
}

/** Newest first. */
export async function listClients(
  actor: Principal,
  { search, page }: { search: string; page: number },
): Promise<Paged<ListedClient>> {
  authorize(actor, "clients.read");
  const where = { ...LISTED_CLIENTS, ...(await matchingClients(search)) };
  const orderBy = { createdAt: "desc" } as const;
  const total = await db.client.count({ where, orderBy, take: countLimit(page) });
  return paginate(page, total, async (window) => {
    const clients = await db.client.findMany({ where, orderBy, ...window, ...CLIENT_COLUMNS });
    return withFigures(actor, clients.map(labelClient));
  });
}

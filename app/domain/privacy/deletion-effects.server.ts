import { db, type Prisma, type User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { readClientLabel } from "../accounts/clients.server";
import { findUser } from "../accounts/lockout.server";
import { isLastManager, teammatesOf } from "../accounts/managers.server";
import { ledgerOwners } from "../accounts/merged-clients.server";
import { documentNumber, NUMBER_COLUMNS } from "../documents/document";
import { balancesOf } from "../ledger/balance.server";
import { itemOf } from "../orders/item.server";
import { AWAITING_BANK, OWED } from "../orders/open-orders.server";
import { NOT_ENDED } from "../retainers/find.server";
import { upcomingSessionsOf } from "../sessions/pass-on.server";
import { UNFINISHED } from "../sessions/status";
import { type Unbilled, unbilledOf } from "../work/unbilled.server";
import { hasFinancialHistory, isBeingTimed } from "./delete-user.server";

const MAX_NAMED = 10;

/** The first few of a kind, and how many there are in all. */
export interface Named<Item> {
  items: Item[];
  count: number;
}

export interface OpenOrders extends Named<{
  productName: string;
  invoice: string | null;
  /** What is outstanding. */
  priceCents: number;
}> {
  totalCents: number;
}

/** For a person with colleagues, whose client goes on. */
export interface DepartureEffects {
  email: string;
  team: string;
  /** Deleting is refused until the team has another. */
  isLastManager: boolean;
  upcomingSessions: number;
  assignedTicketCount: number;
}

/** All that goes with a client's last person, which an admin should know before confirming. */
export interface DeletionEffects {
  email: string;
  isAnonymised: boolean;
  /** Deleting is refused until the timer has been stopped. */
  hasTimer: boolean;
  unbilled: Unbilled;
  retainerCount: number;
  bills: OpenOrders;
  bankPayments: OpenOrders;
  /** Booked minutes are among them. */
  hours: { service: string; isTest: boolean; minutes: number }[];
  sessions: Named<{ service: string; minutes: number; startsAt: string | null }>;
  ticketCount: number;
  quoteCount: number;
  leadCount: number;
  assignedTicketCount: number;
}

async function openOrders(where: Prisma.OrderWhereInput): Promise<OpenOrders> {
  const all = await db.order.aggregate({ where, _count: true, _sum: { outstandingCents: true } });
  const orders = await db.order.findMany({
    where,
    select: {
      origin: true,
      lines: true,
      outstandingCents: true,
      documents: { where: { kind: "invoice" }, select: NUMBER_COLUMNS },
    },
    orderBy: { createdAt: "asc" },
    take: MAX_NAMED,
  });
  return {
    items: orders.map(({ documents: [invoice], ...order }) => ({
      productName: itemOf(order).productName,
      priceCents: order.outstandingCents,
      invoice: invoice ? documentNumber(invoice) : null,
    })),
    count: all._count,
    totalCents: all._sum.outstandingCents ?? 0,
  };
}

async function unfinishedSessions(clientId: string): Promise<DeletionEffects["sessions"]> {
  const where = { clientId, status: { in: UNFINISHED } };
  const sessions = await db.consultingSession.findMany({
    where,
    select: { service: true, minutes: true, startsAt: true },
    orderBy: { startsAt: { sort: "asc", nulls: "last" } },
    take: MAX_NAMED,
  });
  return {
    items: sessions.map((row) => ({ ...row, startsAt: row.startsAt?.toISOString() ?? null })),
    count: await db.consultingSession.count({ where }),
  };
}

async function unusedHours(clientId: string): Promise<DeletionEffects["hours"]> {
  return (await balancesOf(db, clientId)).flatMap(({ service, isTest, ...held }) => {
    const minutes = held.totalMinutes - held.usedMinutes;
    return minutes > 0 ? [{ service, isTest, minutes }] : [];
  });
}

async function departureEffects(user: User): Promise<DepartureEffects> {
  return {
    email: user.email,
    team: (await readClientLabel(db, user.clientId)).name,
    isLastManager: await isLastManager(db, user),
    upcomingSessions: await db.consultingSession.count({ where: upcomingSessionsOf(user) }),
    assignedTicketCount: await db.ticket.count({ where: { assigneeId: user.id } }),
  };
}

export async function deletionEffects(
  actor: Principal,
  userId: string,
): Promise<DeletionEffects | DepartureEffects> {
  authorize(actor, "users.manage");
  const user = await findUser(db, userId);
  if (await db.user.count({ where: teammatesOf(user) })) return departureEffects(user);
  const { email, clientId } = user;
  const othersTickets = { assigneeId: userId, clientId: { not: clientId } };
  return {
    email,
    isAnonymised: await hasFinancialHistory(db, clientId),
    hasTimer: await isBeingTimed(db, clientId),
    unbilled: await unbilledOf(db, clientId),
    retainerCount: await db.retainer.count({ where: { clientId, ...NOT_ENDED } }),
    bills: await openOrders({ clientId, ...OWED }),
    bankPayments: await openOrders({ clientId, ...AWAITING_BANK }),
    hours: await unusedHours(clientId),
    sessions: await unfinishedSessions(clientId),
    ticketCount: await db.ticket.count({
      where: { clientId: { in: await ledgerOwners(db, clientId) } },
    }),
    quoteCount: await db.quote.count({ where: { order: { clientId } } }),
    leadCount: await db.lead.count({ where: { clientId } }),
    assignedTicketCount: await db.ticket.count({ where: othersTickets }),
  };
}

import { db, type Prisma } from "~/platform/db/client.server";
import { findUser } from "../accounts/lockout.server";
import { documentNumber } from "../documents/document";
import { balancesOf } from "../ledger/balance.server";
import { AWAITING_BANK, OWED } from "../orders/open-orders.server";
import { UNFINISHED } from "../sessions/status";
import { hasFinancialHistory } from "./delete-user.server";

const MAX_NAMED = 10;

/** The first few of a kind, and how many there are in all. */
export interface Named<Item> {
  items: Item[];
  count: number;
}

export interface OpenOrders extends Named<{
  productName: string;
  invoice: string | null;
  priceCents: number;
}> {
  totalCents: number;
}

/** All that goes with a user, which an admin should know before confirming. */
export interface DeletionEffects {
  email: string;
  isAnonymised: boolean;
  /** Deleting is refused until the timer has been stopped. */
  hasTimer: boolean;
  bills: OpenOrders;
  bankPayments: OpenOrders;
  /** Booked minutes are among them. */
  hours: { service: string; isTest: boolean; minutes: number }[];
  sessions: Named<{ service: string; minutes: number; startsAt: string | null }>;
  ticketCount: number;
  assignedTicketCount: number;
}

async function openOrders(where: Prisma.OrderWhereInput): Promise<OpenOrders> {
  const all = await db.order.aggregate({ where, _count: true, _sum: { priceCents: true } });
  const orders = await db.order.findMany({
    where,
    select: { productName: true, priceCents: true, documents: true },
    orderBy: { createdAt: "asc" },
    take: MAX_NAMED,
  });
  return {
    items: orders.map(({ documents: [invoice], ...order }) => ({
      ...order,
      invoice: invoice ? documentNumber(invoice) : null,
    })),
    count: all._count,
    totalCents: all._sum.priceCents ?? 0,
  };
}

async function unfinishedSessions(userId: string): Promise<DeletionEffects["sessions"]> {
  const where = { userId, status: { in: UNFINISHED } };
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

async function unusedHours(userId: string): Promise<DeletionEffects["hours"]> {
  return (await balancesOf(db, userId)).flatMap(({ service, isTest, ...held }) => {
    const minutes = held.totalMinutes - held.usedMinutes;
    return minutes > 0 ? [{ service, isTest, minutes }] : [];
  });
}

export async function deletionEffects(userId: string): Promise<DeletionEffects> {
  const { email } = await findUser(db, userId);
  const othersTickets = { assigneeId: userId, userId: { not: userId } };
  return {
    email,
    isAnonymised: await hasFinancialHistory(db, userId),
    hasTimer: (await db.consultingSession.count({ where: { userId, status: "confirmed" } })) > 0,
    bills: await openOrders({ userId, ...OWED }),
    bankPayments: await openOrders({ userId, ...AWAITING_BANK }),
    hours: await unusedHours(userId),
    sessions: await unfinishedSessions(userId),
    ticketCount: await db.ticket.count({ where: { userId } }),
    assignedTicketCount: await db.ticket.count({ where: othersTickets }),
  };
}

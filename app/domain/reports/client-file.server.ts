import { db, type TicketStatus } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type UserWithTeam, withTeams } from "../accounts/list-users.server";
import { findUser } from "../accounts/lockout.server";
import { found } from "../basics/errors";
import type { Paged } from "../basics/paging";
import { type Balance, balancesOf } from "../ledger/balance.server";
import type { ClientOrder } from "../orders/summary.server";
import { type AuditRow, listAuditEvents } from "./audit/log.server";
import { billingOf } from "./billing.server";
import { sessionsInOrder } from "./sessions/client-list.server";
import type { SessionSummary } from "./sessions/summary.server";

export const LATEST = 5;

/** A session without its price. */
export type SessionLine = Pick<
  SessionSummary,
  "id" | "serviceName" | "status" | "isTest" | "isNoShow" | "minutes"
> & { at: string };

export interface ClientTicket {
  id: string;
  subject: string;
  status: TicketStatus;
  updatedAt: string;
}

/** All that an admin sees of one user: the latest few of each thing, and the whole history. */
export interface ClientFile {
  user: UserWithTeam & { hasTwoFactor: boolean; timeZone: string | null };
  spentCents: number;
  openCents: number;
  balances: Balance[];
  sessions: SessionLine[];
  orders: ClientOrder[];
  tickets: ClientTicket[];
  history: Paged<AuditRow>;
}

export async function latestTickets(clientId: string): Promise<ClientTicket[]> {
  const tickets = await db.ticket.findMany({
    where: { clientId },
    select: { id: true, subject: true, status: true, updatedAt: true },
    orderBy: { updatedAt: "desc" },
    take: LATEST,
  });
  return tickets.map((ticket) => ({ ...ticket, updatedAt: ticket.updatedAt.toISOString() }));
}

export async function latestSessions(actor: Principal, clientId: string): Promise<SessionLine[]> {
  const sessions = await sessionsInOrder(actor, clientId, { skip: 0, take: LATEST });
  return sessions.map((session) => {
    const { id, serviceName, status, isTest, isNoShow } = session;
    const at = session.startsAt ?? session.finishedAt ?? session.createdAt;
    return {
      id,
      serviceName,
      status,
      isTest,
      isNoShow,
      at,
      minutes: session.usedMinutes ?? session.minutes,
    };
  });
}

export async function readClientFile(query: {
  actor: Principal;
  userId: string;
  timeZone: string;
  page: number;
}): Promise<ClientFile> {
  const { actor, userId, timeZone, page } = query;
  authorize(actor, "users.manage");
  const user = await findUser(db, userId);
  const { clientId } = user;
  const twoFactors = await db.twoFactor.count({ where: { userId, enabledAt: { not: null } } });
  const { orders, spentCents, openCents } = await billingOf(actor, clientId, {
    page: 1,
    most: LATEST,
  });

  return {
    user: {
      ...found((await withTeams(actor, [user]))[0], "user"),
      hasTwoFactor: twoFactors > 0,
      timeZone: user.timeZone,
    },
    spentCents,
    openCents,
    balances: await balancesOf(db, clientId),
    sessions: await latestSessions(actor, clientId),
    orders: orders.rows,
    tickets: await latestTickets(clientId),
    history: await listAuditEvents(actor, { clientId, timeZone, page }),
  };
}

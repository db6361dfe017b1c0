import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { matchingClients } from "../search/shortlist.server";

export interface Bookable {
  id: string;
  name: string;
  email: string;
  /** Null for a client, who is booked out of their balance. */
  session: { service: string; minutes: number } | null;
}

async function waitingSessions(page: number): Promise<Paged<Bookable>> {
  const where = { status: "pending" } as const;
  return paginate(page, await db.consultingSession.count({ where }), async (window) => {
    const sessions = await db.consultingSession.findMany({
      where,
      select: { id: true, service: true, minutes: true, client: CLIENT_COLUMNS },
      orderBy: { createdAt: "desc" },
      ...window,
    });
    return sessions.map(({ id, client, ...session }) => ({ ...labelClient(client), id, session }));
  });
}

async function clientsToBook(search: string, page: number): Promise<Paged<Bookable>> {
  const where = { closedAt: null, ...(await matchingClients(search)) };
  const orderBy = { createdAt: "desc" } as const;
  const total = await db.client.count({ where, orderBy, take: countLimit(page) });
  return paginate(page, total, async (window) => {
    const clients = await db.client.findMany({ where, orderBy, ...window, ...CLIENT_COLUMNS });
    return clients.map((client) => ({ ...labelClient(client), session: null }));
  });
}

/** Whom an admin can book: the clients that match a search, or else the sessions without a time. */
export async function listBookable(
  actor: Principal,
  search: string,
  page: number,
): Promise<Paged<Bookable>> {
  authorize(actor, "sessions.book");
  return search ? clientsToBook(search, page) : waitingSessions(page);
}

import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { type Paged, paginate } from "../basics/paging";

export interface Bookable {
  id: string;
  name: string;
  email: string;
  /** Null for a client, who is booked out of their balance. */
  session: { service: string; minutes: number } | null;
}

/** The sessions that have no time yet. */
export async function waitingSessions(actor: Principal, page: number): Promise<Paged<Bookable>> {
  authorize(actor, "sessions.book");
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

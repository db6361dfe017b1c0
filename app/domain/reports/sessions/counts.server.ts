import { Prisma } from "~/platform/db/client.server";
import { UNFINISHED } from "../../sessions/status";

export interface SessionCounts {
  sessions: number;
  activeSessions: number;
  pendingSessions: number;
  completedSessions: number;
}

/** The columns of `SessionCounts`, from a client's tallies of `sessionsOfClient`. */
export const SESSION_COUNTS = Prisma.sql`
  total(amount) AS sessions,
  total(amount) FILTER (WHERE service IN (${Prisma.join(UNFINISHED)})) AS activeSessions,
  total(amount) FILTER (WHERE service = 'pending') AS pendingSessions,
  total(amount) FILTER (WHERE service = 'completed') AS completedSessions`;

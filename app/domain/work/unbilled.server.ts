import { Prisma, type Tx } from "~/platform/db/client.server";

export interface Unbilled {
  minutes: number;
  worthCents: number;
  /** The day of the oldest work. */
  since: string | null;
}

/** `UNBILLED` with its sessions, for a raw query. It starts from the few rows that are unbilled. */
export const UNBILLED_SQL = Prisma.sql`
  UncoveredWork work CROSS JOIN ConsultingSession session ON session.id = work.sessionId
  WHERE work.fate = 'unbilled' AND NOT session.isTest`;

/** The columns of `Unbilled`, rounded once and half up. */
export const UNBILLED_FIGURES = Prisma.sql`
  total(work.minutes) AS minutes, round(total(work.minutes * work.rateCents) / 60) AS worthCents,
  min(workedOn) AS since`;

/** One client's unbilled parts, as a subquery. A client knows nothing of drafts, so for it their work is still unbilled. */
export function unbilledPartsSql(clientId: string, withDrafts: boolean): Prisma.Sql {
  return Prisma.sql`
    SELECT sessionId, work.minutes, work.rateCents, workedOn FROM ${UNBILLED_SQL}
      AND session.clientId = ${clientId}
    UNION ALL
    SELECT sessionId, work.minutes, work.rateCents, workedOn
    FROM "Order" draft CROSS JOIN OrderLine line ON line.orderId = draft.id
      CROSS JOIN UncoveredWork work ON lineId = line.id
      CROSS JOIN ConsultingSession session ON session.id = sessionId
    WHERE ${withDrafts} AND draft.clientId = ${clientId} AND draft.status = 'draft'`;
}

export async function unbilledOf(
  reader: Tx,
  clientId: string,
  { withDrafts = false } = {},
): Promise<Unbilled> {
  const [figures] = await reader.$queryRaw<[Unbilled]>`
    SELECT ${UNBILLED_FIGURES} FROM (${unbilledPartsSql(clientId, withDrafts)}) work`;
  return figures;
}

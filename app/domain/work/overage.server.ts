/** Unbilled work in a retainer's period is its overage, and costs that period's rate. */
import { Prisma, type Retainer, type Tx } from "~/platform/db/client.server";
import { ANY_SERVICE, idsOf } from "../catalog/services";
import { UNBILLED_SQL } from "./unbilled.server";

/** Keeps a renewal short. Any more waits for the next. */
export const MAX_OVERAGE_PARTS = 900;

/**
 * The period in which the work of a row named `session` falls. Of two, one for its service comes
 * before one for any, and then the older retainer's. One that was cut short bills nothing more, so
 * it comes last.
 */
const PERIOD_OF_SESSION = Prisma.sql`
  SELECT period.orderId FROM Retainer retainer
  CROSS JOIN RetainerPeriod period ON period.retainerId = retainer.id
  WHERE retainer.clientId = session.clientId AND period.service IN (session.service, ${ANY_SERVICE})
    AND period.startsOn BETWEEN date(session.workedOn, '-31 days') AND session.workedOn
    AND period.endsOn >= session.workedOn AND NOT retainer.isPending
    AND coalesce(retainer.endsOn, period.endsOn) >= session.workedOn
  ORDER BY coalesce(retainer.endsOn, period.endsOn) < period.endsOn,
    period.service = ${ANY_SERVICE}, retainer.id LIMIT 1`;

/** Null for work outside any period. */
export async function overageRateFor(
  reader: Tx,
  { clientId, service, workedOn }: { clientId: string; service: string; workedOn: string },
): Promise<number | null> {
  const [period] = await reader.$queryRaw<{ overageRateCents: number }[]>`
    SELECT overageRateCents
    FROM (SELECT ${clientId} AS clientId, ${service} AS service, ${workedOn} AS workedOn) session
    CROSS JOIN RetainerPeriod ON orderId = (${PERIOD_OF_SESSION})`;
  return period?.overageRateCents ?? null;
}

export interface Overage {
  /** Of its `UncoveredWork`. */
  id: string;
  minutes: number;
  rateCents: number;
  retainerId: string;
  /** Of its period. */
  startsOn: string;
  endsOn: string;
}

/** The overage of these retainers that is on no invoice yet, the oldest first. */
export function unbilledOverage(
  reader: Tx,
  retainers: Pick<Retainer, "id" | "clientId">[],
): Promise<Overage[]> {
  if (retainers.length === 0) return Promise.resolve([]);
  return reader.$queryRaw<Overage[]>`
    SELECT part.id, minutes, rateCents, retainerId, startsOn, endsOn
    FROM (
      SELECT work.id, work.minutes, work.rateCents, workedOn, (${PERIOD_OF_SESSION}) AS periodId
      FROM ${UNBILLED_SQL}
        AND session.clientId IN (${Prisma.join(retainers.map(({ clientId }) => clientId))})) part
    CROSS JOIN RetainerPeriod ON orderId = periodId
    WHERE retainerId IN (${Prisma.join(idsOf(retainers))})
    ORDER BY workedOn, part.id LIMIT ${MAX_OVERAGE_PARTS * retainers.length}`;
}

/** By the id of their period's order: the minutes beyond its hours, whether or not they are invoiced yet. */
export async function overageByPeriod(
  reader: Tx,
  clientId: string,
  { startsOn, endsOn }: { startsOn: string; endsOn: string },
): Promise<Map<string, number>> {
  const rows = await reader.$queryRaw<{ orderId: string; minutes: number }[]>`
    SELECT (${PERIOD_OF_SESSION}) AS orderId, total(work.minutes) AS minutes
    FROM ConsultingSession session CROSS JOIN UncoveredWork work ON work.sessionId = session.id
    WHERE session.clientId = ${clientId} AND workedOn BETWEEN ${startsOn} AND ${endsOn}
      AND NOT session.isTest AND fate <> 'not_charged'
    GROUP BY 1`;
  return new Map(rows.map(({ orderId, minutes }) => [orderId, minutes]));
}

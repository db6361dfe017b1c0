/** Earlier releases kept only a lot's present price. Its credits and the audit log tell the rest. */
import { db, type MovementKind, transact } from "~/platform/db/client.server";
import { batchesOf, groupsOf } from "../basics/batches";
import { sum } from "../basics/numbers";
import { businessDate } from "../settings/books.server";
import { type LotRecord, LOTS_AT_ONCE, readLotRecords, storeMovements } from "./movements.server";
import { type Movement, movementsOf, type ValuedEntry } from "./valuation";

/** No transaction took longer. */
const SAME_STEP_MS = 5000;

interface Repricing {
  lotId: string;
  createdAt: Date;
  kind: MovementKind;
  cents: number;
}

type Happening = ValuedEntry | Repricing;

async function pastRepricings(): Promise<Repricing[]> {
  const rows = await db.$queryRaw<(Omit<Repricing, "createdAt"> & { at: string })[]>`
    WITH credited AS (
      SELECT lot."id" AS "lotId", c."createdAt", c."reversedAt", 1.0 * (c."lineCents" ->> line."position") AS cents
      FROM "Credit" c
        CROSS JOIN "Lot" lot ON lot."orderId" = c."orderId"
        CROSS JOIN "OrderLine" line ON line."id" = lot."lineId"
      WHERE c."createdAt" >= lot."createdAt")
    SELECT "lotId", "createdAt" || '' AS at, 'refunded' AS kind, -cents AS cents FROM credited
    UNION ALL
    SELECT "lotId", "reversedAt" || '', 'refunded', cents FROM credited WHERE "reversedAt" IS NOT NULL
    UNION ALL
    SELECT "subjectId", "createdAt" || '', 'granted',
      1.0 * ("after" ->> 'priceCents') - ("before" ->> 'priceCents')
    FROM "AuditEvent" WHERE "action" IN ('lot.repriced', 'lot.discounted')
    ORDER BY at`;
  return rows.map(({ at, ...row }) => ({ ...row, createdAt: new Date(at) }));
}

function belongsWith(next: Happening, previous: Happening): boolean {
  if (next.createdAt.getTime() - previous.createdAt.getTime() > SAME_STEP_MS) return false;
  if (next.kind === "merge" || previous.kind === "merge") return next.kind === previous.kind;
  return next.kind === "use" ? previous.kind === "expire" : previous.kind !== "use";
}

/** The lot's past, as the transactions that made it. Its opening stands alone. */
function stepsOf(entries: ValuedEntry[], repricings: Repricing[]): Happening[][] {
  const happenings: Happening[] = entries.filter(({ kind }) => kind !== "reserve");
  for (const repricing of repricings) {
    const later = happenings.findIndex(
      (each, index) => index > 0 && each.createdAt > repricing.createdAt,
    );
    happenings.splice(later < 0 ? happenings.length : later, 0, repricing);
  }
  const steps: Happening[][] = [];
  for (const happening of happenings) {
    const step = steps.length > 1 ? steps.at(-1) : undefined;
    const previous = step?.at(-1);
    if (step && previous && belongsWith(happening, previous)) step.push(happening);
    else steps.push([happening]);
  }
  return steps;
}

function replay({ lot, entries, isWithheld }: LotRecord, repricings: Repricing[]): Movement[] {
  const movements: Movement[] = [];
  let priceCents = lot.priceCents - sum(repricings.map(({ cents }) => cents));
  let { clientId } = entries[0] ?? lot;
  for (const step of stepsOf(entries, repricings)) {
    const changes = step.filter((each) => "cents" in each);
    const posted = step.filter((each) => "totalDelta" in each);
    priceCents += sum(changes.map(({ cents }) => cents));
    // Of a merge's two entries, the one that takes minutes away is the former client's.
    clientId =
      posted.findLast((each) => each.kind !== "merge" || each.totalDelta > 0)?.clientId ?? clientId;
    movements.push(
      ...movementsOf(movements, {
        lot: { ...lot, clientId, priceCents: Math.max(0, priceCents) },
        entries: posted,
        repricedAs: changes.at(-1)?.kind,
        isWithheld,
        today: businessDate(step[0]?.createdAt),
        closedThrough: null,
        dayOf: businessDate,
      }),
    );
  }
  return movements;
}

/** Gives its movements to each real lot that has none. If it is cut short, it goes on next time. */
export async function valueOldLots(): Promise<void> {
  const lots = await db.$queryRaw<{ id: string }[]>`
    SELECT "id" FROM "Lot"
    WHERE "id" IN (SELECT "id" FROM "Lot" EXCEPT SELECT "lotId" FROM "HoursMovement") AND NOT "isTest"`;
  if (lots.length === 0) return;

  const repricings = groupsOf(await pastRepricings(), ({ lotId }) => lotId);
  for (const ids of batchesOf(
    lots.map(({ id }) => id),
    LOTS_AT_ONCE,
  )) {
    await transact(async (tx) => {
      const unvalued = (await readLotRecords(tx, ids)).filter(
        ({ history }) => history.length === 0,
      );
      await storeMovements(
        tx,
        unvalued.flatMap((record) => replay(record, repricings.get(record.lot.id) ?? [])),
      );
    });
  }
}

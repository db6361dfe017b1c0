/** Keeps the journal of `WorkOutcome`, from the work that triggers have noted in `WorkBacklog`. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { insertRows } from "~/platform/db/bulk.server";
import { db, transact, type Tx, type WorkOutcome } from "~/platform/db/client.server";
import { groupsOf } from "../../../basics/batches";
import { sum } from "../../../basics/numbers";
import { bookingTime, businessDate, isClosed } from "../../../settings/books.server";
import { readSettings } from "../../../settings/store.server";
import { accountFor, WORK } from "../../../work/accounted.server";
import { isDated } from "../../../work/entry.server";
import { NOTHING_ACCOUNTED } from "../../../work/fates";
import { earningsOf } from "./earnings.server";
import { MEASURES, measuresOf } from "./measures";

const BATCH_SIZE = 200;

type Outcome = Omit<WorkOutcome, "id">;

/** How each piece of work stands now. What is a test, or has been removed, has no outcome. */
async function presentOutcomes(tx: Tx, ids: string[]): Promise<Map<string, Outcome>> {
  const found = await tx.consultingSession.findMany({
    where: { id: { in: ids }, ...WORK, isTest: false },
    include: { project: { select: { name: true } } },
  });
  const sessions = found.filter(isDated);
  const accounts = await accountFor(tx, sessions);
  const earnings = await earningsOf(tx, sessions);

  return new Map(
    sessions.map(({ id, workedOn, staffId, clientId, projectId, project, service }) => {
      const { covered, invoiced, unbilled, notCharged, imported } =
        accounts.get(id) ?? NOTHING_ACCOUNTED;
      const { cents = 0, draftMinutes = 0 } = earnings.get(id) ?? {};
      const outcome = {
        ...{ sessionId: id, countsOn: workedOn, workedOn, staffId, clientId, service },
        ...{ projectId, projectName: project?.name ?? null },
        ...{ covered, invoiced: invoiced - draftMinutes, unbilled: unbilled + draftMinutes },
        ...{ notCharged, imported, earnedCents: cents },
      };
      return [id, outcome];
    }),
  );
}

/** Brings one batch up to date, and returns whether more may be waiting. */
export async function recordSomeOutcomes(tx: Tx): Promise<boolean> {
  const ids = (await tx.workBacklog.findMany({ take: BATCH_SIZE })).map(
    ({ sessionId }) => sessionId,
  );
  if (ids.length === 0) return false;
  const books = await readSettings(tx, "books");
  const present = await presentOutcomes(tx, ids);
  const where = { sessionId: { in: ids } };
  const recorded = groupsOf<Outcome, string>(
    await tx.workOutcome.findMany({ where, omit: { id: true }, orderBy: { id: "asc" } }),
    ({ sessionId }) => sessionId,
  );

  const today = businessDate(bookingTime());
  const rewritten: string[] = [];
  const rows: Outcome[] = [];
  for (const id of ids) {
    const [outcome, earlier = []] = [present.get(id), recorded.get(id)];
    const [first] = earlier;
    if (!first || !isClosed(first.countsOn, books)) {
      rewritten.push(id);
      if (outcome) rows.push(outcome);
      continue;
    }
    const change = measuresOf(
      (name) => (outcome?.[name] ?? 0) - sum(earlier.map((row) => row[name])),
    );
    if (MEASURES.some((name) => change[name] !== 0))
      rows.push({ ...(outcome ?? first), ...change, countsOn: today });
  }

  await tx.workOutcome.deleteMany({ where: { sessionId: { in: rewritten } } });
  if (rows.length > 0) await insertRows(tx, "WorkOutcome", rows);
  await tx.workBacklog.deleteMany({ where });
  return ids.length === BATCH_SIZE;
}

/** A job, and the first step of a report. Requests get their turn between batches. */
export async function recordOutcomes(mostBatches = Infinity): Promise<void> {
  let isWaiting = (await db.workBacklog.findFirst()) !== null;
  for (let batch = 0; isWaiting && batch < mostBatches; batch += 1) {
    isWaiting = await transact(recordSomeOutcomes);
    await nextTurn();
  }
}

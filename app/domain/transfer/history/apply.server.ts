import { setImmediate as nextTurn } from "node:timers/promises";
import { now } from "~/platform/clock";
import { insertRows } from "~/platform/db/bulk.server";
import { transact, type Tx } from "~/platform/db/client.server";
import { withLock } from "~/platform/locks.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { recordAudit } from "../../audit/record.server";
import { batchesOf } from "../../basics/batches";
import { NOON, wallTime } from "../../basics/days";
import { DomainError } from "../../basics/errors";
import { formatCount, formatHours } from "../../basics/format";
import { sum } from "../../basics/numbers";
import { assertPeriodOpen } from "../../settings/books.server";
import { settings } from "../../settings/store.server";
import { actOnce } from "../../submissions/once.server";
import { type EnsureProject, projectEnsurer } from "../../work/projects.server";
import type { MatchedHistory } from "./drafts.server";
import { type NewEntry, planHistory } from "./plan.server";

export type HistoryResult = {
  rows: number;
  minutes: number;
  /** For a problem, or for want of a match. */
  leftOut: number;
};

/** A transaction each, since every request that needs the database waits for one. */
const BATCH_SIZE = 250;

/** What one import has already worked out. */
interface Known {
  projectIds: Map<string, string>;
  instants: Map<string, Date>;
}

async function projectFor(
  ensureProject: EnsureProject,
  known: Known,
  added: NewEntry,
): Promise<string | null> {
  const { clientId, entry } = added;
  if (!entry.project) return null;
  const key = `${clientId} ${entry.project}`;
  const id = known.projectIds.get(key) ?? (await ensureProject(clientId, entry.project));
  known.projectIds.set(key, id);
  return id;
}

/** The middle of the day, which is that day in most zones, but never a time still to come. */
function instantOn({ instants }: Known, date: string): Date {
  const instant = instants.get(date) ?? wallTime(date, NOON, settings().site.timeZone);
  instants.set(date, instant);
  return instant < now() ? instant : now();
}

async function addBatch(tx: Tx, known: Known, batch: NewEntry[]): Promise<void> {
  const [oldest] = batch;
  if (oldest) await assertPeriodOpen(tx, oldest.date);
  const clientIds = [...new Set(batch.map(({ clientId }) => clientId))];
  const open = await tx.client.count({ where: { id: { in: clientIds }, closedAt: null } });
  if (open < clientIds.length) throw new DomainError("A client has just been merged or closed.");

  const ensureProject = projectEnsurer(tx);
  const rows = [];
  for (const added of batch) {
    const { id, clientId, staffId, service, date, entry } = added;
    const at = instantOn(known, date);
    rows.push({
      id,
      clientId,
      staffId,
      service,
      projectId: await projectFor(ensureProject, known, added),
      kind: "imported" as const,
      status: "completed" as const,
      packageName: "Imported Work",
      workedOn: date,
      minutes: entry.minutes,
      usedMinutes: entry.minutes,
      priceCents: 0,
      usedCents: 0,
      note: entry.note,
      // So that a client's last activity is their last work, and not the import.
      createdAt: at,
      finishedAt: at,
      archivedAt: now(),
    });
  }
  await insertRows(tx, "ConsultingSession", rows);
}

function describeWork({ rows, minutes }: HistoryResult): string {
  return `${formatCount(rows, "row")} of time history (${formatHours(minutes)})`;
}

export function describeHistory(result: HistoryResult): string {
  const imported = result.rows > 0 ? `Imported ${describeWork(result)}` : "Nothing new to import";
  if (result.leftOut === 0) return imported;
  return `${imported}. Left out ${formatCount(result.leftOut, "row")}`;
}

async function addAll(actor: Principal, added: NewEntry[], result: HistoryResult): Promise<void> {
  const known: Known = { projectIds: new Map(), instants: new Map() };
  const audit = (tx: Tx, summary: string): Promise<void> =>
    recordAudit(tx, { actor, action: "data.imported", summary });
  let done = 0;
  try {
    for (const batch of batchesOf(added, BATCH_SIZE)) {
      await transact(async (tx) => {
        await addBatch(tx, known, batch);
        if (done + batch.length === added.length) await audit(tx, describeHistory(result));
        else if (done === 0) await audit(tx, `Began to import ${describeWork(result)}`);
      });
      done += batch.length;
      await nextTurn();
    }
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    throw new DomainError(`The import stopped after ${formatCount(done, "row")}. ${error.message}`);
  }
}

interface HistoryRequest {
  actor: Principal;
  file: MatchedHistory;
  /** Without it, a problem in any row stops the import before it begins. */
  skipsProblems: boolean;
}

async function addMissing({ actor, file, skipsProblems }: HistoryRequest): Promise<HistoryResult> {
  const { added, problems, unmatched } = await planHistory(file);
  const [first] = problems;
  if (first && !skipsProblems) {
    throw new DomainError(
      `Nothing was imported. Row ${first.row}: ${first.problem}. Correct the file, or tick the box that leaves out such rows.`,
    );
  }
  const result = {
    rows: added.length,
    minutes: sum(added.map(({ entry }) => entry.minutes)),
    leftOut: problems.length + sum([...unmatched.values()]),
  };
  await addAll(actor, added, result);
  return result;
}

/** Adds the rows that are not here yet, so one that was interrupted is finished by running it again. */
export async function importHistory(request: HistoryRequest): Promise<HistoryResult> {
  const { actor, file } = request;
  authorize(actor, "data.transfer");
  if (!file.isConfirmed) throw new DomainError("Nothing was imported. Check the matches first.");
  // In turn, so that a second import finds the first one's rows.
  return actOnce(actor, () => withLock("history-import", () => addMissing(request)));
}

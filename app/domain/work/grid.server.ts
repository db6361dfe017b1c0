import { transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { type ClientReference, resolveClient } from "../accounts/client-reference.server";
import { addDays, weekStartOf } from "../basics/days";
import { DomainError } from "../basics/errors";
import { idsOf } from "../catalog/services";
import { activeServices } from "../catalog/store.server";
import { recordEvent } from "../events/record.server";
import { transactOnce } from "../submissions/once.server";
import { WORK } from "./accounted.server";
import { changeEntry, removeEntry } from "./correct.server";
import { enterWork, type SavedWork } from "./enter.server";
import { fieldsOf, findOpenEntry, type WorkEntry } from "./entry.server";
import { cellName, MAX_GRID_ROWS, type RowKey, rowName } from "./grid";
import { assertProject, assertService, findWorker } from "./rules.server";

export interface WeekOf {
  actor: Principal;
  /** The actor's own by default. */
  staffId?: string | null;
  /** Any day of the week. */
  date: string;
}

export interface CellEdit extends RowKey {
  date: string;
  /** Zero empties the cell. */
  minutes: number;
}

function keyOf({ clientId, projectId, service }: RowKey): RowKey {
  return { clientId, projectId, service };
}

export function weekSpan(date: string): { gte: string; lte: string } {
  const first = weekStartOf(date);
  return { gte: first, lte: addDays(first, 6) };
}

/** The rows that hold work in a week, and those that were added to it. */
export async function rowsOfWeek(reader: Tx, staffId: string, date: string): Promise<RowKey[]> {
  const span = weekSpan(date);
  const worked = await reader.consultingSession.groupBy({
    by: ["clientId", "projectId", "service"],
    where: { ...WORK, staffId, workedOn: span },
  });
  const added = await reader.timesheetRow.findMany({ where: { staffId, weekOf: span } });
  return [...new Map([...worked, ...added].map((row) => [rowName(row), keyOf(row)])).values()];
}

async function keepRows(tx: Tx, staffId: string, date: string, rows: RowKey[]): Promise<number> {
  const present = new Set((await rowsOfWeek(tx, staffId, date)).map(rowName));
  const added = rows.filter((row) => !present.has(rowName(row)));
  if (added.length > 0 && present.size + added.length > MAX_GRID_ROWS) {
    throw new DomainError(`A week can have at most ${MAX_GRID_ROWS} rows.`);
  }
  await tx.timesheetRow.createMany({
    data: added.map((row) => ({ ...keyOf(row), staffId, weekOf: date })),
  });
  await recordEvent(tx, { type: "desk.rows_changed" });
  return added.length;
}

/** False if the week had the row already. */
export async function addGridRow(
  row: WeekOf & ClientReference & Omit<RowKey, "clientId">,
): Promise<boolean> {
  return transact(async (tx) => {
    const worker = await findWorker(tx, row.actor, row.staffId);
    const key = { ...row, clientId: (await resolveClient(tx, row)).clientId };
    await assertService(tx, key);
    await assertProject(tx, key);
    return (await keepRows(tx, worker.id, row.date, [key])) > 0;
  });
}

/** Leaves out what has been closed or archived since. Returns how many rows were new. */
async function copyRows(tx: Tx, staffId: string, date: string): Promise<number> {
  const earlier = await rowsOfWeek(tx, staffId, addDays(date, -7));
  const clients = await tx.client.findMany({
    where: { id: { in: earlier.map(({ clientId }) => clientId) }, closedAt: null },
    select: { id: true, projects: { where: { archivedAt: null }, select: { id: true } } },
  });
  const open = new Set(
    idsOf([...clients, ...clients.flatMap(({ projects }) => projects), ...activeServices()]),
  );
  const usable = earlier.filter(({ clientId, projectId, service }) =>
    [clientId, projectId ?? clientId, service].every((id) => open.has(id)),
  );
  return keepRows(tx, staffId, date, usable);
}

async function entryIn(
  tx: Tx,
  actor: Principal,
  staffId: string,
  cell: CellEdit,
): Promise<WorkEntry | null> {
  const [only, another] = await tx.consultingSession.findMany({
    where: { ...WORK, ...keyOf(cell), staffId, workedOn: cell.date },
    select: { id: true },
    take: 2,
  });
  if (another)
    throw new DomainError("It holds several entries now. Change them in the day's list.");
  return only ? findOpenEntry(tx, { actor, entryId: only.id }) : null;
}

async function setCell(
  tx: Tx,
  actor: Principal,
  staffId: string,
  cell: CellEdit,
  entry: WorkEntry | null,
): Promise<SavedWork | null> {
  const { minutes, clientId: client } = cell;
  if (minutes === (entry?.session.usedMinutes ?? 0)) return null;
  if (!entry)
    return enterWork(tx, { ...cell, actor, staffId, client, note: null, isNotCharged: false });
  if (minutes > 0)
    return changeEntry(tx, entry, {
      ...fieldsOf(entry),
      actor,
      entryId: entry.session.id,
      minutes,
    });

  await removeEntry(tx, actor, entry);
  await keepRows(tx, staffId, cell.date, [cell]);
  return null;
}

/** Puts a refusal beside its cell. */
async function atCell<Result>(cell: CellEdit, step: () => Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    throw new DomainError(error.message, { field: cellName(cell, cell.date) });
  }
}

interface WeekEdit extends WeekOf {
  /** Only those that were changed. */
  cells: CellEdit[];
  copiesLastWeek?: boolean;
  removedRow?: RowKey | null;
}

export type SavedWeek = { changedCells: number; unbilledMinutes: number; copiedRows: number };

/** Saves all of the cells, or none. */
export async function saveWeek(week: WeekEdit): Promise<SavedWeek> {
  const { actor, date, cells, removedRow } = week;
  return transactOnce(actor, async (tx) => {
    const { id: staffId } = await findWorker(tx, actor, week.staffId);
    const edits = [];
    for (const cell of cells) {
      const entry = await atCell(cell, () => entryIn(tx, actor, staffId, cell));
      edits.push({ cell, entry, grows: cell.minutes > (entry?.session.usedMinutes ?? 0) });
    }

    // What shrinks goes first, so that time can move within a full day or an exact balance.
    edits.sort(
      (a, b) => Number(a.grows) - Number(b.grows) || a.cell.date.localeCompare(b.cell.date),
    );
    let unbilledMinutes = 0;
    for (const { cell, entry } of edits) {
      const saved = await atCell(cell, () => setCell(tx, actor, staffId, cell, entry));
      unbilledMinutes += saved?.accounted.unbilled ?? 0;
    }

    if (removedRow) {
      await tx.timesheetRow.deleteMany({
        where: { ...keyOf(removedRow), staffId, weekOf: weekSpan(date) },
      });
      await recordEvent(tx, { type: "desk.rows_changed" });
    }
    const copiedRows = week.copiesLastWeek ? await copyRows(tx, staffId, date) : 0;
    return { changedCells: cells.length, unbilledMinutes, copiedRows };
  });
}

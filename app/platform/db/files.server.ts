/** Work on SQLite files as files, outside Prisma, whichever release wrote them. */
import fs from "node:fs";
import Database from "better-sqlite3";

/** About 2 MB, after which other requests get a turn. */
const PAGES_A_STEP = 500;
/** How far a copy may run ahead of the disk. */
const UNFLUSHED_STEPS = 16;

/** Runs `read` on a connection that cannot change the file. */
export function readDatabase<Result>(
  file: string,
  read: (database: Database.Database) => Result,
): Result {
  const database = new Database(file, { readonly: true, fileMustExist: true });
  try {
    return read(database);
  } finally {
    database.close();
  }
}

/** Null for a file that is missing, damaged or too old for `read`, as a restore may find it. */
export function readDatabaseIfAble<Result>(
  file: string,
  read: (database: Database.Database) => Result,
): Result | null {
  try {
    return readDatabase(file, read);
  } catch {
    return null;
  }
}

/**
 * SQLite flushes a copy in its last step, on this thread, which takes seconds for a large one. So
 * the disk is kept up to date from another thread, and the copy pauses while the disk is behind.
 */
async function copyAndFlush(source: Database.Database, target: string): Promise<void> {
  const copy = await fs.promises.open(target, "a");
  let isFlushing = false;
  let unflushedSteps = 0;

  function pagesForNextStep(): number {
    if (unflushedSteps === UNFLUSHED_STEPS) {
      if (isFlushing) return 0;
      [isFlushing, unflushedSteps] = [true, 0];
      // A disk that fails here fails SQLite's own flush too.
      void Promise.allSettled([copy.datasync()]).then(() => (isFlushing = false));
    }
    unflushedSteps += 1;
    return PAGES_A_STEP;
  }

  try {
    await source.backup(target, { progress: pagesForNextStep });
  } finally {
    await copy.close();
  }
}

/** Copies a database as it was at one instant into a single file, while others write to it. */
export async function snapshotDatabase(file: string, target: string): Promise<void> {
  const source = new Database(file, { readonly: true, fileMustExist: true });
  try {
    // Without an open read, the copy would start again at every write and might never end.
    source.exec("BEGIN; SELECT count(*) FROM sqlite_master");
    await copyAndFlush(source, target);
  } finally {
    source.close();
  }
  const copy = new Database(target);
  try {
    copy.pragma("journal_mode = DELETE");
  } finally {
    copy.close();
  }
}

/** What SQLite finds wrong with its pages, indexes and foreign keys. */
export function structuralProblems(database: Database.Database): string[] {
  const damage = database.prepare<[], string>("PRAGMA integrity_check").pluck().all();
  if (damage[0] !== "ok") return damage;
  return database
    .prepare<[], { table: string; parent: string; rowid: number }>("PRAGMA foreign_key_check")
    .all()
    .map(({ table, parent, rowid }) => `Row ${rowid} of ${table} names a missing ${parent}.`);
}

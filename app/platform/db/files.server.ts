/** Work on SQLite files as files, outside Prisma, whichever release wrote them. */
import Database from "better-sqlite3";

/** About 2 MB, after which other requests get a turn. */
const PAGES_A_STEP = 500;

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

/** Copies a database as it was at one instant into a single file, while others write to it. */
export async function snapshotDatabase(file: string, target: string): Promise<void> {
  const source = new Database(file, { readonly: true, fileMustExist: true });
  try {
    // Without an open read, the copy would start again at every write and might never end.
    source.exec("BEGIN; SELECT count(*) FROM sqlite_master");
    await source.backup(target, { progress: () => PAGES_A_STEP });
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

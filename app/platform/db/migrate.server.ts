import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { StartupError } from "../env.server";
import { packageRoot } from "../paths.server";
import { REFILL_SHARES_SQL } from "./shares";
import { REFILL_TALLIES_SQL } from "./tallies";
import { createTriggers, dropTriggers } from "./triggers.server";

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

// Prisma's own table, so that its tools can read the history too.
const HISTORY_TABLE = `
  CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
    "id" TEXT PRIMARY KEY NOT NULL,
    "checksum" TEXT NOT NULL,
    "finished_at" DATETIME,
    "migration_name" TEXT NOT NULL,
    "logs" TEXT,
    "rolled_back_at" DATETIME,
    "started_at" DATETIME NOT NULL DEFAULT current_timestamp,
    "applied_steps_count" INTEGER UNSIGNED NOT NULL DEFAULT 0
  )`;

/** Up to here, migrations make and drop their own triggers, and expect to find them. */
const LAST_WITH_OWN_TRIGGERS = "20261225130900_busy_calendar_fetching";

export function readMigrations(): Migration[] {
  const folder = path.join(packageRoot(), "prisma", "migrations");
  const names = fs.readdirSync(folder).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => {
    // A Windows checkout may hold CRLF; the checksum must not depend on that.
    const sql = fs
      .readFileSync(path.join(folder, name, "migration.sql"), "utf8")
      .replaceAll("\r\n", "\n");
    return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
  });
}

/** The migrations that `database` lacks. Refuses one that this release does not understand. */
export function pendingMigrations(database: Database.Database): Migration[] {
  const known = readMigrations();
  const hasHistory = database
    .prepare("SELECT 1 FROM sqlite_master WHERE name = '_prisma_migrations'")
    .get();
  if (!hasHistory) return known;

  const applied = database
    .prepare<[], Omit<Migration, "sql">>(
      "SELECT migration_name AS name, checksum FROM _prisma_migrations",
    )
    .all();
  for (const { name, checksum } of applied) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new StartupError(
        `The database was written by a newer release (migration ${name}). Upgrade Hourbank to open it.`,
      );
    }
    if (migration.checksum !== checksum) {
      throw new StartupError(`Migration ${name} has been edited since it was applied.`);
    }
  }
  return known.filter((migration) => !applied.some(({ name }) => name === migration.name));
}

/** The first migration's row, whose random id every copy and backup of one site's database shares. */
export const ORIGIN_SQL =
  "SELECT id, started_at AS at FROM _prisma_migrations ORDER BY migration_name LIMIT 1";

export function originOf(database: Database.Database): { id: string; createdAt: Date } {
  const first = database.prepare(ORIGIN_SQL).get() as { id: string; at: number };
  return { id: first.id, createdAt: new Date(first.at) };
}

function apply(database: Database.Database, migration: Migration): void {
  // A trigger would refuse a backfill, and stop the rebuild of any table that it names.
  if (migration.name > LAST_WITH_OWN_TRIGGERS) dropTriggers(database);
  database.exec(migration.sql);
  if (database.prepare("PRAGMA foreign_key_check").get()) {
    throw new StartupError(`Migration ${migration.name} would break a foreign key.`);
  }
  database
    .prepare(
      `INSERT INTO _prisma_migrations
         (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
       VALUES (@id, @checksum, @name, @at, @at, 1)`,
    )
    .run({ id: randomUUID(), checksum: migration.checksum, name: migration.name, at: Date.now() });
}

/** Applies all pending migrations or none, and returns their names. */
export function migrate(file: string): string[] {
  const database = new Database(file);
  try {
    if (pendingMigrations(database).length === 0) return [];
    database.pragma("journal_mode = WAL");
    // Must precede BEGIN: with foreign keys on, rebuilding a table deletes its children.
    database.pragma("foreign_keys = OFF");
    const applyPending = database.transaction(() => {
      database.exec(HISTORY_TABLE);
      // Read again under the write lock, in case another process got there first.
      const pending = pendingMigrations(database);
      for (const migration of pending) apply(database, migration);
      if (pending.length > 0) {
        // No trigger saw what the migrations changed.
        database.exec(REFILL_SHARES_SQL + REFILL_TALLIES_SQL);
        createTriggers(database);
      }
      return pending.map(({ name }) => name);
    });
    return applyPending.immediate();
  } finally {
    database.close();
  }
}

import fs from "node:fs";
import { db } from "~/platform/db/client.server";
import { databaseFile } from "~/platform/paths.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { lastBackup } from "../../backups/stored.server";
import { pingDatabase } from "../ping.server";

export interface DatabaseFacts {
  sqliteVersion: string;
  sizeBytes: number;
  migrationCount: number;
  latestMigration: string;
  lastBackupAt: string | null;
}

/** The database with its write-ahead log. */
export function databaseBytes(): number {
  return [databaseFile(), `${databaseFile()}-wal`]
    .map((file) => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0)
    .reduce((total, size) => total + size);
}

export async function databaseFacts(actor: Principal): Promise<DatabaseFacts> {
  authorize(actor, "site.manage");
  const [history] = await db.$queryRaw<[{ version: string; count: bigint; latest: string }]>`
    SELECT sqlite_version() AS version, count(*) AS count, max(migration_name) AS latest
    FROM _prisma_migrations`;
  return {
    sqliteVersion: history.version,
    sizeBytes: databaseBytes(),
    migrationCount: Number(history.count),
    latestMigration: history.latest,
    lastBackupAt: lastBackup()?.createdAt.toISOString() ?? null,
  };
}

/** How many milliseconds the database takes to answer a query. */
export async function timeQuery(actor: Principal): Promise<number> {
  authorize(actor, "site.manage");
  const start = performance.now();
  await pingDatabase();
  return performance.now() - start;
}

/** The tables, indexes and triggers as this database holds them, with no data. */
export async function databaseSchema(actor: Principal): Promise<string> {
  authorize(actor, "site.manage");
  const objects = await db.$queryRaw<{ sql: string }[]>`
    SELECT sql FROM sqlite_master
    WHERE sql IS NOT NULL AND name NOT GLOB 'sqlite_*'
      AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
    ORDER BY type <> 'table', type, tbl_name, name`;
  return objects.map(({ sql }) => `${sql};\n`).join("\n");
}

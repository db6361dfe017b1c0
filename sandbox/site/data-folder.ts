import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import Database from "better-sqlite3";
import { openData } from "~/domain/system/open-data.server";
import { setClock } from "~/platform/clock";
import { closeDatabase } from "~/platform/db/client.server";
import { migrate } from "~/platform/db/migrate.server";
import { loadEnv } from "~/platform/env.server";
import { DATA_NAMES } from "~/platform/paths.server";

export interface DataFolder {
  path: string;
  remove(): Promise<void>;
}

/** A newly migrated database, in memory. Copying it is several times quicker than migrating. */
let template: Database.Database | undefined;

function newFolder(): string {
  return fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-"));
}

function makeTemplate(): Database.Database {
  const folder = newFolder();
  const file = path.join(folder, DATA_NAMES.database);
  migrate(file);
  // A database in memory cannot be in WAL mode.
  new Database(file).exec("PRAGMA journal_mode = DELETE").close();
  const database = new Database(fs.readFileSync(file));
  fs.rmSync(folder, { recursive: true });
  return database;
}

/** The template, as the database of a site that no other copy belongs to (see `originOf`). */
export function blankDatabase(): Database.Database {
  template ??= makeTemplate();
  template
    .prepare("UPDATE _prisma_migrations SET id = hex(randomblob(16)), started_at = ?")
    .run(Date.now());
  return template;
}

/** Points this process's domain code at a new SQLite file, with `env` as its environment. */
export async function openDataFolder(env: Record<string, string> = {}): Promise<DataFolder> {
  const folder = newFolder();
  fs.writeFileSync(path.join(folder, DATA_NAMES.database), blankDatabase().serialize());
  loadEnv({ ...env, DATA_DIR: folder });
  await openData();
  return {
    path: folder,
    async remove() {
      setClock(null);
      await closeDatabase();
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}

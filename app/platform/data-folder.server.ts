import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { env, StartupError } from "./env.server";
import { hasErrorCode } from "./faults.server";
import { errorMessage } from "./log.server";
import { databaseFile } from "./paths.server";

export function createDataFolder(): void {
  const { DATA_DIR } = env();
  try {
    fs.mkdirSync(DATA_DIR, { recursive: true, mode: 0o700 });
    fs.accessSync(DATA_DIR, fs.constants.W_OK);
  } catch (error) {
    throw new StartupError(
      `DATA_DIR must be a folder that can be written (${errorMessage(error)}).`,
    );
  }
}

/** For commands that read the data: a mistyped `DATA_DIR` must not pass as an empty site. */
export function requireDatabase(): void {
  if (fs.existsSync(databaseFile())) return;
  throw new StartupError(`There is no database in ${env().DATA_DIR}. Is DATA_DIR right?`);
}

/**
 * Keeps out a second server or a restore, and returns the function that lets go. It is SQLite's
 * file lock, so the system releases it however the process ends.
 */
export function lockDataFolder(waitMs = 0): () => void {
  createDataFolder();
  const lock = new Database(path.join(env().DATA_DIR, "server.lock"), { timeout: waitMs });
  try {
    // Without a journal file, the lock can be taken on a full disk too.
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (!hasErrorCode(error, "SQLITE_BUSY")) throw error;
    throw new StartupError(`A server or a restore is using ${env().DATA_DIR}. Stop it first.`);
  }
  return () => lock.close();
}

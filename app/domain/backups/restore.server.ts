import fs from "node:fs";
import path from "node:path";
import type Database from "better-sqlite3";
import { now } from "~/platform/clock";
import { lockDataFolder } from "~/platform/data-folder.server";
import { closeDatabase, openDatabase, transact } from "~/platform/db/client.server";
import { readDatabase, snapshotDatabase, structuralProblems } from "~/platform/db/files.server";
import { migrate, originOf, pendingMigrations } from "~/platform/db/migrate.server";
import { env, StartupError } from "~/platform/env.server";
import { errorMessage } from "~/platform/log.server";
import { DATA_NAMES, databaseFile } from "~/platform/paths.server";
import { endpointsIn, turnOffChangedEndpoints } from "../webhooks/restore.server";
import { settleRestoredData } from "./aftermath.server";
import { unpackArchive, unusableBackup } from "./archive.server";
import { backupFormatOf } from "./format.server";
import { changedLinksIn } from "./invoice-links.server";
import type { Progress } from "./kinds";
import { numberingAfterRestore } from "./numbering.server";
import { endedQuotesIn } from "./quotes.server";
import { swapIn } from "./swap.server";

export interface RestoreOutcome {
  backedUpAt: Date;
  /** The folder that holds what was replaced, or null if `DATA_DIR` was empty. */
  keptIn: string | null;
  numbersSkipped: number;
}

function lastEventAt(database: Database.Database): Date {
  const latest = database.prepare("SELECT max(createdAt) FROM AuditEvent").pluck().get();
  return latest ? new Date(String(latest)) : now();
}

/** Returns when the backup was made, or null for a bare database, which does not say. */
async function unpack(file: string, staging: string): Promise<Date | null> {
  const format = backupFormatOf(file);
  if (format === "archive") {
    fs.mkdirSync(path.join(staging, DATA_NAMES.attachments));
    return unpackArchive(file, staging);
  }
  if (format !== "database") throw unusableBackup("it is neither an archive nor a database");
  await snapshotDatabase(file, path.join(staging, DATA_NAMES.database)).catch((error: unknown) => {
    throw unusableBackup(`it could not be copied (${errorMessage(error)})`);
  });
  return null;
}

function verifyDatabase(file: string): void {
  let problem: string | undefined;
  try {
    problem = readDatabase(file, (database) => {
      originOf(database);
      pendingMigrations(database);
      return structuralProblems(database)[0];
    });
  } catch (error) {
    if (error instanceof StartupError) throw error;
    problem = errorMessage(error);
  }
  if (problem) throw unusableBackup(`its database is damaged or is not Hourbank's (${problem})`);
}

/** All the work is done on the staged copy, so that a failure leaves the present data as it is. */
async function restoreThrough(
  staging: string,
  file: string,
  progress: Progress,
): Promise<RestoreOutcome> {
  const restored = path.join(staging, DATA_NAMES.database);
  progress("Unpacking and verifying the backup");
  const madeAt = await unpack(file, staging);
  progress("Checking its database");
  verifyDatabase(restored);
  migrate(restored);

  progress("Ending old sign-ins and dropping stale mail");
  const backedUpAt = madeAt ?? readDatabase(restored, lastEventAt);
  const numbering = numberingAfterRestore({ restored, replaced: databaseFile() }, backedUpAt);
  const links = changedLinksIn(databaseFile());
  const endedQuoteIds = endedQuotesIn(databaseFile());
  const endpoints = endpointsIn(databaseFile());
  await openDatabase(restored);
  await transact(async (tx) => {
    await settleRestoredData(tx, { backedUpAt, numbering, links, endedQuoteIds });
    await turnOffChangedEndpoints(tx, endpoints);
  }).finally(closeDatabase);

  progress("Putting it in place");
  return { backedUpAt, keptIn: swapIn(staging), numbersSkipped: numbering.skipped };
}

/** Replaces the data with an archive, or with a bare database such as Litestream gives back. */
export async function restoreBackup(
  file: string,
  progress: Progress = () => {},
): Promise<RestoreOutcome> {
  const unlock = lockDataFolder();
  const staging = path.join(env().DATA_DIR, ".restoring");
  try {
    fs.rmSync(staging, { recursive: true, force: true });
    fs.mkdirSync(staging, { mode: 0o700 });
    return await restoreThrough(staging, file, progress);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
    unlock();
  }
}

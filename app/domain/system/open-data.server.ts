import fs from "node:fs";
import { createDataFolder } from "~/platform/data-folder.server";
import { closeDatabase, openDatabase } from "~/platform/db/client.server";
import { readDatabase } from "~/platform/db/files.server";
import { migrate, pendingMigrations, readMigrations } from "~/platform/db/migrate.server";
import { StartupError } from "~/platform/env.server";
import { errorMessage, log } from "~/platform/log.server";
import { databaseFile } from "~/platform/paths.server";
import { respellAddresses } from "../accounts/respell-addresses.server";
import { storeBackup } from "../backups/create.server";
import { requireFinishedRestore } from "../backups/swap.server";
import { valueOldLots } from "../ledger/value-old-lots.server";
import { dateOldWork } from "../work/date-old-work.server";
import { loadKeptRows } from "./catch-up.server";

/** Looks without writing, so that a database from a newer release is refused untouched. */
function stateOfData(): "empty" | "older" | "current" {
  if (!fs.existsSync(databaseFile())) return "empty";
  const pending = readDatabase(databaseFile(), pendingMigrations).length;
  if (pending === 0) return "current";
  return pending < readMigrations().length ? "older" : "empty";
}

async function backUpBeforeUpgrade(): Promise<void> {
  try {
    log.info({ backup: await storeBackup("upgrade") }, "backed up before migrating");
  } catch (error) {
    throw new StartupError(`The backup before migrating failed: ${errorMessage(error)}`);
  }
}

/** Makes `DATA_DIR` ready for use: what the server and every command do first. */
export async function openData(): Promise<void> {
  createDataFolder();
  requireFinishedRestore();
  const state = stateOfData();
  if (state === "older") await backUpBeforeUpgrade();
  if (state !== "current") migrate(databaseFile());
  await openDatabase(databaseFile());
  await respellAddresses();
  await loadKeptRows();
  await dateOldWork();
  await valueOldLots();
}

/** Waits for the transaction under way, and leaves the database as a single file. */
export function closeData(): Promise<void> {
  return closeDatabase();
}

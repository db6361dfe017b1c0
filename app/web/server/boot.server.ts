import { ensureFixedAdmins, hasAdmin } from "~/domain/accounts/admins.server";
import { emptyUploadsFolder } from "~/domain/submissions/uploads.server";
import { JOBS } from "~/domain/system/jobs.server";
import { openData } from "~/domain/system/open-data.server";
import { lockDataFolder } from "~/platform/data-folder.server";
import { loadEnv } from "~/platform/env.server";
import { explainFault } from "~/platform/faults.server";
import { log } from "~/platform/log.server";
import { startWorker } from "~/platform/worker.server";
import { installEdge } from "./edge.server";
import { exitOnSignals } from "./shutdown.server";

/** Long enough for a server that has been told to stop to let go of the folder. */
const LOCK_WAIT_MS = 5000;

// The dev server loads this module again after each edit, and must not run two of anything.
const processState = globalThis as { stopHourbank?: () => Promise<void> };

async function start(): Promise<void> {
  await processState.stopHourbank?.();
  processState.stopHourbank = undefined;
  log.level = loadEnv().LOG_LEVEL;
  const unlock = lockDataFolder(LOCK_WAIT_MS);
  await emptyUploadsFolder();
  await openData();
  await ensureFixedAdmins();
  if (!(await hasAdmin())) {
    log.warn("No admin yet. Set ADMIN_EMAILS, or run the command: create-admin you@example.com");
  }

  const uninstallEdge = installEdge();
  const stopWorker = startWorker(JOBS);
  if (import.meta.env.PROD) exitOnSignals(stopWorker);
  processState.stopHourbank = async () => {
    uninstallEdge();
    await stopWorker();
    unlock();
  };
}

/** Everything that happens before the first request. */
export async function boot(): Promise<void> {
  try {
    await start();
  } catch (error) {
    const explanation = explainFault(error);
    if (!explanation) throw error;
    console.error(`Hourbank cannot start: ${explanation}`);
    process.exit(1);
  }
}

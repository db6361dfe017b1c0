import { ensureFixedAdmins, hasAdmin } from "~/domain/accounts/admins.server";
import { JOBS } from "~/domain/system/jobs.server";
import { openData } from "~/domain/system/open-data.server";
import { loadEnv, StartupError } from "~/platform/env.server";
import { log } from "~/platform/log.server";
import { startWorker } from "~/platform/worker.server";
import { installEdge } from "./edge.server";

// The dev server loads this module again after each edit, and must not run two workers.
const processState = globalThis as { stopHourbankWorker?: () => Promise<void> };

async function start(): Promise<void> {
  await processState.stopHourbankWorker?.();
  log.level = loadEnv().LOG_LEVEL;
  await openData();
  await ensureFixedAdmins();
  if (!(await hasAdmin())) {
    log.warn("No admin yet. Create one with: npm run cli -- create-admin you@example.com");
  }
  installEdge();
  processState.stopHourbankWorker = startWorker(JOBS);
}

/** Everything that happens before the first request. */
export async function boot(): Promise<void> {
  try {
    await start();
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    console.error(`Hourbank cannot start: ${error.message}`);
    process.exit(1);
  }
}

import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { closeData } from "~/domain/system/open-data.server";
import { log } from "~/platform/log.server";
import { closeLiveStreams } from "./live.server";

/** Hosts such as Fly.io kill a process five seconds after asking it to stop. */
const GRACE_MS = 4000;
const POLL_MS = 20;

let openResponses = 0;
let isStopping = false;

export function finishBeforeExit(response: ServerResponse): void {
  if (isStopping) response.setHeader("Connection", "close");
  openResponses += 1;
  response.once("close", () => (openResponses -= 1));
}

async function finishRequests(): Promise<void> {
  while (openResponses > 0) {
    // Each time round, since a request under way may be about to open one.
    closeLiveStreams();
    await sleep(POLL_MS);
  }
}

async function shutDown(stopWorker: () => Promise<void>): Promise<void> {
  if (isStopping) return;
  isStopping = true;
  log.info("stopping");
  setTimeout(() => {
    log.warn({ openResponses }, "stopped with work under way");
    process.exit(0);
  }, GRACE_MS);
  await Promise.all([finishRequests(), stopWorker()]);
  await closeData();
  process.exit(0);
}

/** remix-serve stops listening at these signals, but would then wait for open streams forever. */
export function exitOnSignals(stopWorker: () => Promise<void>): void {
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => void shutDown(stopWorker));
}

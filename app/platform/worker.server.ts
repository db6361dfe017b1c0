import { now } from "./clock";
import { giveWay } from "./give-way.server";
import { errorMessage, log } from "./log.server";

/**
 * A job finds its due work in the database each time it runs, so it catches up after a restart
 * and a failed run is simply tried again.
 */
export interface Job {
  name: string;
  everyMs: number;
  run: () => Promise<unknown>;
}

export interface JobStatus {
  name: string;
  everyMs: number;
  /** When its last run ended, or else when the worker started. */
  lastSeenAt: Date;
  lastError: string | null;
}

const statuses = new Map<string, JobStatus>();

export function jobStatuses(): JobStatus[] {
  return [...statuses.values()];
}

async function runJob({ name, everyMs, run }: Job): Promise<void> {
  let lastError: string | null = null;
  try {
    await run();
  } catch (error) {
    lastError = errorMessage(error);
    // A fault that lasts is logged once, not every second.
    if (statuses.get(name)?.lastError !== lastError) {
      log.error({ err: error, job: name }, "job failed");
    }
  }
  statuses.set(name, { name, everyMs, lastSeenAt: now(), lastError });
}

/**
 * Runs each job now and then at its interval, each in its own loop so that slow mail cannot hold
 * up a timer. Returns the function that stops them and waits for runs under way.
 */
export function startWorker(jobs: Job[]): () => Promise<void> {
  const timers = new Map<Job, NodeJS.Timeout>();
  const running = new Map<Job, Promise<void>>();
  let isStopped = false;

  function loop(job: Job): void {
    const run = runJob(job).then(() => {
      if (!isStopped) timers.set(job, setTimeout(loop, job.everyMs, job).unref());
    });
    running.set(job, run);
  }

  for (const job of jobs) {
    const { name, everyMs } = job;
    statuses.set(name, { name, everyMs, lastSeenAt: now(), lastError: null });
    loop(job);
  }

  return async () => {
    isStopped = true;
    for (const timer of timers.values()) clearTimeout(timer);
    await Promise.all(running.values());
  };
}

/** Works through a job's rows in turn. One that fails holds up no other, and then fails the run. */
export async function forEachDespiteFailures<Row>(
  rows: Iterable<Row>,
  work: (row: Row) => Promise<unknown>,
): Promise<void> {
  const failures: unknown[] = [];
  for (const [index, row] of [...rows].entries()) {
    if (index > 0) await giveWay();
    await work(row).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

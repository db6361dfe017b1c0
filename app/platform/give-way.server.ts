import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";

const LOOK_MS = 2;
const BUSY_SHARE = 0.5;
/** So that a server which is never idle still gets its jobs done. */
const LONGEST_WAIT_MS = 250;

/**
 * Goes between the steps of a job, and waits until the thread has nothing else to do. One turn of
 * the event loop is too little: a request takes many, and each would wait for a step.
 */
export async function giveWay(): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (performance.now() < deadline) {
    const before = performance.eventLoopUtilization();
    await sleep(LOOK_MS);
    if (performance.eventLoopUtilization(before).utilization < BUSY_SHARE) return;
  }
}

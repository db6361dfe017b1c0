/** What a process uses, from Linux's `/proc`. */
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { waitFor } from "../../sandbox/site/wait";

const SAMPLE_EVERY_MS = 10;
const MS_PER_TICK = 10;

/** Empty once the process has gone. */
function read(pid: number, file: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** Resident memory now and at its highest. */
export function megabytesOf(pid: number): { now: number; peak: number } {
  const status = read(pid, "status");
  const megabytes = (name: string): number =>
    Math.round((Number(status.match(`${name}:\\s+(\\d+)`)?.[1]) * 1024) / 1e6);
  return { now: megabytes("VmRSS"), peak: megabytes("VmHWM") };
}

export function cpuMsOf(pid: number): number {
  const [userTicks, systemTicks] = read(pid, "stat").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(userTicks) + Number(systemTicks)) * MS_PER_TICK;
}

/** Waits until it has used under a twentieth of a core for two seconds, so its jobs have caught up. */
export async function waitUntilQuiet(pid: number): Promise<void> {
  async function isQuiet(): Promise<boolean> {
    const before = cpuMsOf(pid);
    await sleep(2000);
    return cpuMsOf(pid) - before < 100;
  }
  await waitFor("the server's jobs to finish", isQuiet, 600_000);
}

function childrenPeak(pid: number): number {
  const children = fs
    .readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .split(" ")
    .filter(Boolean)
    .map(Number);
  // Until it starts its own program, a child shows its parent's memory.
  const started = children.filter((child) => read(child, "cmdline") !== read(pid, "cmdline"));
  return started.reduce((sum, child) => sum + (megabytesOf(child).peak || 0), 0);
}

/** Starts a new high-water mark. The function returned ends the watch, and gives the peaks in MB. */
export function watchMemory(pid: number): () => { own: number; children: number } {
  fs.writeFileSync(`/proc/${pid}/clear_refs`, "5");
  let children = 0;
  const sampler = setInterval(() => {
    children = Math.max(children, childrenPeak(pid));
  }, SAMPLE_EVERY_MS);
  return () => {
    clearInterval(sampler);
    return { own: megabytesOf(pid).peak, children };
  };
}

/** `npm run bench [-- [--keep FOLDER] PART…]`. Results go to standard output and progress to standard error. */
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { log } from "~/platform/log.server";
import { type Agency, startAgency } from "./agency";
import { measureBackgroundWork } from "./background";
import { measureInBrowser } from "./browser";
import { measureHeavyUse } from "./heavy-use";
import { measureDashboard, measureGrowth, measureRecounts, pageOf } from "./latency";
import { measureLivePages } from "./live-pages";
import { measureBesideRelease } from "./other-release";
import { megabytesOf } from "./process";
import { heading, missedTargets, result } from "./report";
import { measureThroughput, requestsPerSecond } from "./throughput";

const { values, positionals: asked } = parseArgs({
  options: { keep: { type: "string" } },
  allowPositionals: true,
});
const started = new Map<number, Agency>();

async function agency(scale: 1 | 10): Promise<Agency> {
  const running = started.get(scale) ?? (await startAgency(scale, { keepIn: values.keep }));
  started.set(scale, running);
  return running;
}

async function measureIdleMemory(large: Agency): Promise<void> {
  heading("Memory at the large size, started and signed in to");
  await sleep(5000);
  const { now } = megabytesOf(large.site.server.pid);
  result("Idle", `${now} MB`, now <= 200);
}

async function measurePeakMemory(large: Agency): Promise<void> {
  heading("Memory at the large size, highest in this run");
  for (const path of ["/consultant", "/admin/sessions"]) {
    result(`Load on ${path}`, `${await requestsPerSecond(pageOf(large, path))} requests a second`);
  }
  const { peak } = megabytesOf(large.site.server.pid);
  result("Under load", `${peak} MB`, peak <= 400);
}

const PARTS: Record<string, () => Promise<void>> = {
  idle: async () => measureIdleMemory(await agency(10)),
  growth: async () => measureGrowth(await agency(1), await agency(10)),
  recounts: async () => measureRecounts(await agency(1), await agency(10)),
  dashboard: async () => measureDashboard(await agency(1)),
  throughput: async () => measureThroughput(await agency(1)),
  browser: async () => measureInBrowser(await agency(1)),
  live: async () => measureLivePages(await agency(10)),
  background: async () => measureBackgroundWork(await agency(10)),
  peak: async () => measurePeakMemory(await agency(10)),
  heavy: () => measureHeavyUse(values.keep),
  release: measureBesideRelease,
};

if (asked.some((name) => !(name in PARTS))) {
  console.error(`Usage: npm run bench [-- [--keep FOLDER] ${Object.keys(PARTS).join(" ")}]`);
  process.exit(2);
}

log.level = "silent";
console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`,
);
try {
  for (const [name, measure] of Object.entries(PARTS)) {
    if (asked.length === 0 || asked.includes(name)) await measure();
  }
} finally {
  for (const { site } of started.values()) await site.close();
}
console.log(`\nTargets missed: ${missedTargets()}.`);

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type Agency, startAgency } from "./agency";
import { intricateSvg, largestImages } from "./heavy-images";
import * as loads from "./heavy-loads";
import { megabytesOf, watchMemory } from "./process";
import { formatMs, heading, progress, result } from "./report";

const MAX_MEGABYTES = 400;
const MAX_WAIT_MS = 1000;

type Load = (agency: Agency) => Promise<loads.Outcome>;

/** In this order, on one server, so each begins with what the earlier ones left in memory. */
const LOADS: Record<string, Load> = {
  "10 uploads of 5 × 10 MB at once": loads.largeUploads,
  "30 slow downloads of 10 MB": loads.slowDownloads,
  "3 slow downloads of a client's data": loads.largeDataDownloads,
  "A CSV row of 10 MB of commas": loads.rowOfCommas,
  "150,000 field names posted to /contact": loads.manyFields,
  "Two calendars with a costly yearly rule": loads.costlyCalendars,
  "The 6 largest images at once": largestImages,
  "An SVG of 200 layers": intricateSvg,
  "Attachments without end": loads.endlessAttachments,
  "The home page with tracking parameters": loads.trackedVisits,
};

/** The function returned ends the probe, and gives the longest that it waited for an answer. */
async function probeHealth({ site }: Agency): Promise<() => Promise<number>> {
  const probe = new Worker("./scripts/bench/health-probe.js", {
    workerData: `${site.url}/healthz`,
    execArgv: [],
  });
  await once(probe, "message");
  return async () => {
    probe.postMessage("end");
    const [longestMs] = await once(probe, "message");
    await probe.terminate();
    return longestMs;
  };
}

async function measure(agency: Agency, name: string, load: Load): Promise<void> {
  progress(name);
  const endProbe = await probeHealth(agency);
  const endWatch = watchMemory(agency.site.server.pid);
  const { figures, isMet } = await load(agency).catch((error: Error) => ({
    figures: `failed: ${error.message.slice(0, 200)}`,
    isMet: false,
  }));
  const { own, children } = endWatch();
  const longestWait = await endProbe();

  const shares = children > 0 ? ` (${own} + ${children} in a child process)` : "";
  result(name, figures, isMet);
  result("  Peak memory", `${own + children} MB${shares}`, own + children <= MAX_MEGABYTES);
  result("  Longest wait for /healthz", formatMs(longestWait), longestWait <= MAX_WAIT_MS);
}

/** On a site of its own, since these loads use up its client's quota and rate limits. */
export async function measureHeavyUse(keepIn?: string): Promise<void> {
  const env = { CLIENT_IP_HEADER: loads.ADDRESS_HEADER };
  const agency = await startAgency(1, { env, keepIn, prepare: loads.seedLongHistory });
  try {
    heading("Heavy use at the usual size");
    result("Memory before", `${megabytesOf(agency.site.server.pid).now} MB`);
    for (const [name, load] of Object.entries(LOADS)) await measure(agency, name, load);
  } finally {
    await agency.site.close();
  }
}

/** This build beside an earlier release, whose built checkout `BENCH_RELEASE` names. */
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { recordOutcomes } from "~/domain/reports/month-end/time/outcomes.server";
import { indexForSearch } from "~/domain/search/indexing.server";
import { closeData, openData } from "~/domain/system/open-data.server";
import { loadEnv } from "~/platform/env.server";
import { packageRoot } from "~/platform/paths.server";
import { HttpClient } from "../../sandbox/site/http";
import { freePort, type RunningServer, startServer } from "../../sandbox/site/server";
import { startStripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { CLIENT } from "./agency";
import { cpuMsOf } from "./process";
import { formatMs, heading, percentile, progress, result } from "./report";
import { AFRESH_COOKIE, sendLoad } from "./throughput";

const WARM_UP_REQUESTS = 1000;
const ROUNDS = 9;
const REQUESTS_PER_ROUND = 200;

interface Release {
  url: string;
  server: RunningServer;
}

interface Round {
  perSecond: number;
  cpuMs: number;
}

async function seedWith(checkout: string, folder: string): Promise<void> {
  const script = path.join(packageRoot(), "scripts/bench/seed-release.js");
  await promisify(execFile)(process.execPath, ["--import=tsx", script, folder], { cwd: checkout });
}

/** With the work that jobs would do after an upgrade, which is no part of a request's cost. */
async function upgrade(folder: string): Promise<void> {
  loadEnv({ DATA_DIR: folder });
  await openData();
  while (await indexForSearch());
  await recordOutcomes();
  await closeData();
}

async function serve(checkout: string, env: Record<string, string>): Promise<Release> {
  const PORT = String(await freePort());
  const url = `http://127.0.0.1:${PORT}`;
  const server = await startServer({ ...env, HOST: "127.0.0.1", PORT, APP_URL: url }, checkout);
  return { url, server };
}

/** Warms a page up, and returns what measures one round of it. */
async function warmUp({ url, server }: Release, page: string): Promise<() => Promise<Round>> {
  const cookie =
    page === "/" ? AFRESH_COOKIE : (await HttpClient.signedIn({ url }, CLIENT)).cookieHeader;
  const target = { url: url + page, cookie };
  await sendLoad(target, { amount: WARM_UP_REQUESTS });
  return async () => {
    const cpuBefore = cpuMsOf(server.pid);
    const { duration } = await sendLoad(target, { amount: REQUESTS_PER_ROUND });
    const cpuMs = (cpuMsOf(server.pid) - cpuBefore) / REQUESTS_PER_ROUND;
    return { perSecond: REQUESTS_PER_ROUND / duration, cpuMs };
  };
}

function medianOf(rounds: Round[]): Round {
  const median = (figure: keyof Round): number =>
    percentile(
      rounds.map((round) => round[figure]),
      0.5,
    );
  return { perSecond: median("perSecond"), cpuMs: median("cpuMs") };
}

/** Takes turns between the two, so that a slow spell of the machine falls on both. */
async function comparePage(page: string, theirs: Release, ours: Release): Promise<void> {
  progress(`Loading ${page} on both`);
  const [measureTheirs, measureOurs] = [await warmUp(theirs, page), await warmUp(ours, page)];
  const rounds: Record<"theirs" | "ours", Round[]> = { theirs: [], ours: [] };
  for (let round = 0; round < ROUNDS; round += 1) {
    rounds.theirs.push(await measureTheirs());
    rounds.ours.push(await measureOurs());
  }

  const [from, to] = [medianOf(rounds.theirs), medianOf(rounds.ours)];
  const gain = to.perSecond / from.perSecond;
  const rates = `${to.perSecond.toFixed(0)} / ${from.perSecond.toFixed(0)}`;
  const times = `${formatMs(to.cpuMs)} / ${formatMs(from.cpuMs)}`;
  result(`${page} requests a second`, `${gain.toFixed(2)}× (${rates})`, gain >= 1);
  result(`${page} CPU for each`, `${(to.cpuMs / from.cpuMs).toFixed(2)}× (${times})`);
}

export async function measureBesideRelease(): Promise<void> {
  heading("The dashboard and the uncached home page, against another release");
  const checkout = process.env.BENCH_RELEASE;
  if (!checkout) return result("Skipped", "Set BENCH_RELEASE to that release's built checkout.");
  if (!fs.existsSync(path.join(checkout, "build/server/index.js"))) {
    throw new Error(`BENCH_RELEASE must name a built checkout, and ${checkout} is not one.`);
  }

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-"));
  const [theirData, ourData] = [path.join(folder, "theirs"), path.join(folder, "ours")];
  const stripe = await startStripeStandIn();
  let theirs: Release | undefined;
  let ours: Release | undefined;
  try {
    progress(`Seeding a usual agency with ${checkout}`);
    await seedWith(checkout, theirData);
    fs.cpSync(theirData, ourData, { recursive: true });
    await upgrade(ourData);
    theirs = await serve(checkout, { ...stripe.env, DATA_DIR: theirData });
    ours = await serve(packageRoot(), { ...stripe.env, DATA_DIR: ourData });
    for (const page of ["/consultant", "/"]) await comparePage(page, theirs, ours);
  } finally {
    await Promise.all([theirs?.server.stop(), ours?.server.stop(), stripe.close()]);
    fs.rmSync(folder, { recursive: true });
  }
}

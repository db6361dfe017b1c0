import { execSync } from "node:child_process";
import fs from "node:fs";
import { ADMIN_PAGES, PORTAL_PAGES } from "../../sandbox/samples/pages";
import type { Agency } from "./agency";
import { withServer } from "./helper-server";
import { formatMs, heading, percentile, progress, result } from "./report";
import { type Target, timeRequest } from "./request";

export function pageOf(agency: Agency, path: string): Target {
  const user = path.startsWith("/admin") ? agency.admin : agency.client;
  return { url: agency.site.url + path, cookie: user.cookieHeader };
}

/** Takes turns between the two, so that a slow spell of the machine falls on both. */
async function compare(
  [base, measured]: [Target, Target],
  rounds: number,
  beforeEachRound?: (round: number) => Promise<unknown>,
): Promise<{ ratio: number; figures: string }> {
  const samples: [number[], number[]] = [[], []];
  for (let round = -rounds / 2; round < rounds; round += 1) {
    await beforeEachRound?.(round);
    const times = [await timeRequest(base), await timeRequest(measured)];
    if (round >= 0) times.forEach((time, side) => samples[side]?.push(time));
  }
  const [from, to] = [percentile(samples[0], 0.5), percentile(samples[1], 0.5)];
  const ratio = to / from;
  return { ratio, figures: `${ratio.toFixed(2)}× (${formatMs(to)} / ${formatMs(from)})` };
}

export async function measureGrowth(usual: Agency, large: Agency): Promise<void> {
  heading("Median latency at ten times the data, against the usual size");
  for (const { path, readsEverything } of [...PORTAL_PAGES, ...ADMIN_PAGES]) {
    const { ratio, figures } = await compare([pageOf(usual, path), pageOf(large, path)], 40);
    result(path.replace(/\w+-0+$/, ":id"), figures, ratio <= (readsEverything ? 3 : 1.5));
  }
}

/** These pages keep their all-time sums between changes, which the figures above benefit from. */
export async function measureRecounts(usual: Agency, large: Agency): Promise<void> {
  heading("The same, for the first view of all-time sums after an audited change");
  async function changeBoth(round: number): Promise<void> {
    const fields = { intent: "billing", billingName: `Round ${round}` };
    for (const { admin } of [usual, large]) await admin.post("/consultant/settings", fields);
  }
  for (const path of ["/admin", "/admin/sessions", "/admin/sessions?tab=hours"]) {
    const pair: [Target, Target] = [pageOf(usual, path), pageOf(large, path)];
    const { ratio, figures } = await compare(pair, 20, changeBoth);
    result(path, figures, ratio <= 3);
  }
}

export async function measureDashboard(usual: Agency): Promise<void> {
  heading("Portal dashboard against an empty Remix page that runs one query");
  progress("Building the empty page");
  execSync("npx remix vite:build --config scripts/bench/empty-app/vite.config.ts", {
    stdio: "pipe",
  });
  const args = ["node_modules/@remix-run/serve/dist/cli.js", "build/empty-app/server/index.js"];
  const { ratio, figures } = await withServer({ args, env: usual.site.env }, (url) =>
    compare([{ url }, pageOf(usual, "/consultant")], 1000),
  );
  fs.rmSync("build/empty-app", { recursive: true });
  result("/consultant", figures, ratio <= 3);
}

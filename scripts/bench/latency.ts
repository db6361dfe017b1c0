import { execSync } from "node:child_process";
import fs from "node:fs";
import { parseReportPeriod } from "~/domain/reports/month-end/period.server";
import { ADMIN_PAGES, PORTAL_PAGES } from "../../sandbox/samples/pages";
import { waitFor } from "../../sandbox/site/wait";
import { type Agency, CLIENT } from "./agency";
import { withServer } from "./helper-server";
import { formatMs, heading, percentile, progress, result } from "./report";
import { type Target, timeRequest } from "./request";

const MAX_GROWTH = 1.3;

export function pageOf(agency: Agency, path: string): Target {
  const user = path.startsWith("/admin") ? agency.admin : agency.client;
  return { url: agency.site.url + path, cookie: user.cookieHeader };
}

/** Takes turns between the two, so that a slow spell of the machine falls on both. */
async function compare(
  [base, measured]: [Target, Target],
  rounds: number,
  beforeEachRound?: () => Promise<unknown>,
): Promise<{ ratio: number; figures: string }> {
  const samples: [number[], number[]] = [[], []];
  for (let round = -rounds / 2; round < rounds; round += 1) {
    await beforeEachRound?.();
    const times = [await timeRequest(base), await timeRequest(measured)];
    if (round >= 0) times.forEach((time, side) => samples[side]?.push(time));
  }
  const [from, to] = [percentile(samples[0], 0.5), percentile(samples[1], 0.5)];
  const ratio = to / from;
  return { ratio, figures: `${ratio.toFixed(2)}× (${formatMs(to)} / ${formatMs(from)})` };
}

/** The present week has ten times the sessions to draw. Last month has as many at either size. */
function calendarsOfLastMonth(): string[] {
  const month = parseReportPeriod({ from: "", to: "" }).from.slice(0, 7);
  return [`/admin/calendar?month=${month}`, `/admin/calendar?view=week&day=${month}-15`];
}

export async function measureGrowth(usual: Agency, large: Agency): Promise<void> {
  heading("Median latency at ten times the data, against the usual size");
  for (const path of [...PORTAL_PAGES, ...ADMIN_PAGES, ...calendarsOfLastMonth()]) {
    const { ratio, figures } = await compare([pageOf(usual, path), pageOf(large, path)], 40);
    result(path.replace(/\w+-0{20,}/, ":id"), figures, ratio <= MAX_GROWTH);
  }
}

/** Waits for the receipt, or making it would slow whichever page is timed first. */
async function buyAnHour({ site, client }: Agency): Promise<void> {
  const placed = await client.post("/consult", { service: "web-development", product: "hours-1" });
  const checkoutId = placed.headers.get("Location")?.split("/pay/")[1];
  if (!checkoutId) throw new Error(`The shop answered ${placed.status}, without a checkout`);
  const earlier = site.mailbox.received.length;
  await site.stripe.pay(checkoutId);
  await waitFor("the receipt", () =>
    site.mailbox.received
      .slice(earlier)
      .some(({ recipients }) => recipients.includes(CLIENT.email)),
  );
}

async function shownRevenue({ admin }: Agency, path: string): Promise<string | undefined> {
  return /Total Revenue\D*([\d,.]+)/.exec(await admin.read(path))?.[1];
}

export async function measureRecounts(usual: Agency, large: Agency): Promise<void> {
  heading("The same, for the first view of all-time sums after a purchase");
  async function buyFromBoth(): Promise<void> {
    for (const agency of [usual, large]) await buyAnHour(agency);
  }
  for (const path of ["/admin", "/admin/sessions", "/admin/sessions?tab=hours"]) {
    const before = await shownRevenue(large, path);
    const pair: [Target, Target] = [pageOf(usual, path), pageOf(large, path)];
    const { ratio, figures } = await compare(pair, 20, buyFromBoth);
    if ((await shownRevenue(large, path)) === before) throw new Error(`${path} shows no purchase`);
    result(path, figures, ratio <= 1.5);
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

import { setTimeout as sleep } from "node:timers/promises";
import { addDays } from "~/domain/basics/days";
import { REPORTS } from "~/domain/reports/month-end/catalog.server";
import { businessDate } from "~/domain/settings/books.server";
import type { Agency } from "./agency";
import { pageOf } from "./latency";
import { waitUntilQuiet } from "./process";
import { beginRenewals, renewalsMailed } from "./renewals";
import { formatMs, heading, percentile, progress, result } from "./report";
import { timeRequest } from "./request";

const IMPORTED_ROWS = 10_000;
const REQUEST_EVERY_MS = 50;
const WARM_UP_REQUESTS = 200;
const IDLE_MS = 30_000;
const MAX_TIMES_IDLE = 8;

function redirectOf(response: Response): string {
  const location = response.headers.get("Location");
  if (!location) throw new Error(`${response.url} answered ${response.status}`);
  return location;
}

async function importClients({ admin }: Agency): Promise<void> {
  const rows = Array.from(
    { length: IMPORTED_ROWS },
    (_, index) => `imported${index}@example.com,Imported,Client,Web Development,1.5`,
  );
  const upload = new FormData();
  const lines = ["Email,First Name,Last Name,Service,Hours", ...rows];
  upload.set("file", new Blob([lines.join("\n")]), "clients.csv");
  const preview = redirectOf(await admin.post("/admin/data", upload));
  await admin.read(preview);
  redirectOf(await admin.post(preview, { intent: "import" }));
}

/** The overview, and then each report as a page and as a file. */
async function readYearsReports(agency: Agency): Promise<void> {
  const to = businessDate();
  const year = new URLSearchParams({ from: addDays(to, -364), to });
  const views = [...REPORTS.keys()].flatMap((name) => [`/${name}`, `/${name}.csv`]);
  for (const view of ["", ...views])
    await timeRequest(pageOf(agency, `/admin/reports${view}?${year}`));
}

interface Waits {
  p99: number;
  figures: string;
}

/** Requests go out on a fixed beat, answered or not, so that a stall counts for all its length. */
async function dashboardDuring(agency: Agency, work: Promise<unknown>): Promise<Waits> {
  const started = performance.now();
  const requests: Promise<number>[] = [];
  const beat = setInterval(() => {
    requests.push(timeRequest(pageOf(agency, "/consultant")).catch(() => Infinity));
  }, REQUEST_EVERY_MS);
  await work.finally(() => clearInterval(beat));
  const seconds = ((performance.now() - started) / 1000).toFixed(1);

  const times = await Promise.all(requests);
  const answered = times.filter(Number.isFinite).length;
  if (answered < times.length) result("Unanswered requests", `${times.length - answered}`, false);
  const p99 = percentile(times, 0.99);
  return { p99, figures: `p99 ${formatMs(p99)}; ${answered} answered in ${seconds} s` };
}

export async function measureBackgroundWork(agency: Agency): Promise<void> {
  heading("The portal dashboard, 20 times a second, during long work at the large size");
  // A cold server would be slow when idle, which would flatter the rest.
  for (let count = 0; count < WARM_UP_REQUESTS; count += 1) {
    await timeRequest(pageOf(agency, "/consultant"));
  }
  const idle = await dashboardDuring(agency, sleep(IDLE_MS));
  result("Idle", idle.figures);

  async function measure(name: string, work: Promise<unknown>, hasTarget = true): Promise<void> {
    progress(name);
    const { p99, figures } = await dashboardDuring(agency, work);
    const ratio = p99 / idle.p99;
    const isMet = hasTarget ? ratio <= MAX_TIMES_IDLE : undefined;
    result(name, `${ratio.toFixed(1)}× idle (${figures})`, isMet);
    await waitUntilQuiet(agency.site.server.pid);
  }

  await measure("Export of the ledger", timeRequest(pageOf(agency, "/admin/data/export/ledger")));
  await measure("Backup", agency.admin.post("/admin/backups").then(redirectOf));
  await measure("A year's reports", readYearsReports(agency));
  const renewals = await beginRenewals(agency);
  await measure(`${renewals} renewals, with their mail`, renewalsMailed(agency, renewals));
  await measure(`Import of ${IMPORTED_ROWS} clients`, importClients(agency), false);
}

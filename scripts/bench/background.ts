import { setTimeout as sleep } from "node:timers/promises";
import type { Agency } from "./agency";
import { pageOf } from "./latency";
import { formatMs, heading, percentile, progress, result } from "./report";
import { timeRequest } from "./request";

const IMPORTED_ROWS = 10_000;
const REQUEST_EVERY_MS = 50;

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

/** Requests go out on a fixed beat, answered or not, so that a stall counts for all its length. */
async function dashboardDuring(agency: Agency, work: Promise<unknown>): Promise<string> {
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
  return `p99 ${formatMs(percentile(times, 0.99))}; ${answered} answered in ${seconds} s`;
}

export async function measureBackgroundWork(agency: Agency): Promise<void> {
  heading("The portal dashboard, 20 times a second, during long work at the large size");
  const jobs: Record<string, () => Promise<unknown>> = {
    Idle: () => sleep(10_000),
    "Export of the ledger": () => timeRequest(pageOf(agency, "/admin/data/export/ledger")),
    Backup: async () => redirectOf(await agency.admin.post("/admin/backups")),
    [`Import of ${IMPORTED_ROWS} clients`]: () => importClients(agency),
  };
  for (const [name, start] of Object.entries(jobs)) {
    progress(name);
    result(name, await dashboardDuring(agency, start()));
  }
}

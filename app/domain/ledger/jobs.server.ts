import { MINUTE_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { expireDueLots, warnOfExpiringLots } from "./expiry.server";

export const ledgerJobs: Job[] = [
  { name: "expired-hours", everyMs: MINUTE_MS, run: expireDueLots },
  { name: "expiry-warnings", everyMs: MINUTE_MS, run: warnOfExpiringLots },
];

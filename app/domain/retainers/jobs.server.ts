import { MINUTE_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { renewRetainers } from "./renew.server";
import { warnOfUse } from "./warnings.server";

export const retainerJobs: Job[] = [
  { name: "retainer-renewals", everyMs: MINUTE_MS, run: renewRetainers },
  { name: "retainer-warnings", everyMs: MINUTE_MS, run: warnOfUse },
];

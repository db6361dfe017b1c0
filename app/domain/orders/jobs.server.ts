import { MINUTE_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { resendRefunds, sweepRefunds } from "../refunds/sweep.server";
import { sweepCheckouts } from "./sweep.server";

export const orderJobs: Job[] = [
  { name: "checkouts", everyMs: MINUTE_MS, run: sweepCheckouts },
  { name: "unconfirmed-refunds", everyMs: MINUTE_MS, run: resendRefunds },
  { name: "refunds-and-disputes", everyMs: 5 * MINUTE_MS, run: sweepRefunds },
];

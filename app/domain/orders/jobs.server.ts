import { MINUTE_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { sweepCheckouts } from "./sweep.server";

export const orderJobs: Job[] = [{ name: "checkouts", everyMs: MINUTE_MS, run: sweepCheckouts }];

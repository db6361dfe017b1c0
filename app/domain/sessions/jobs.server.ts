import { SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { completeDueTimers } from "./auto-complete.server";

export const sessionJobs: Job[] = [{ name: "timers", everyMs: SECOND_MS, run: completeDueTimers }];

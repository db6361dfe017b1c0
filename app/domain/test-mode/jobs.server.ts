import { SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { endLapsedTestModes } from "./switch.server";

export const testModeJobs: Job[] = [
  { name: "test-modes", everyMs: 15 * SECOND_MS, run: endLapsedTestModes },
];

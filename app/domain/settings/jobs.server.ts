import { SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { endLapsedTestModes } from "../test-mode/switch.server";
import { loadSettings } from "./store.server";

export const settingsJobs: Job[] = [
  { name: "settings", everyMs: SECOND_MS, run: loadSettings },
  { name: "test-modes", everyMs: 15 * SECOND_MS, run: endLapsedTestModes },
];

import { SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { loadSettings } from "./store.server";

export const settingsJobs: Job[] = [{ name: "settings", everyMs: SECOND_MS, run: loadSettings }];

import type { Job } from "~/platform/worker.server";

export const sessionJobs: Job[] = [];

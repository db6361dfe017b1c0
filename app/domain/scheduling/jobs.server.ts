import type { Job } from "~/platform/worker.server";

export const schedulingJobs: Job[] = [];

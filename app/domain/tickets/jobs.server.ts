import type { Job } from "~/platform/worker.server";

export const ticketJobs: Job[] = [];

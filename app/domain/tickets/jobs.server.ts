import { MINUTE_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { removeOrphanFiles } from "./attachments.server";

export const ticketJobs: Job[] = [
  { name: "orphan-attachments", everyMs: 10 * MINUTE_MS, run: removeOrphanFiles },
];

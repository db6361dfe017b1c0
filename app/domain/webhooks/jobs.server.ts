import { SECOND_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import type { Job } from "~/platform/worker.server";
import { deliverDue } from "./deliver.server";
import { queueNewEvents } from "./queue.server";

/** Faults of the site's own, such as a full disk, that sending met after its run had ended. */
const faults: unknown[] = [];

/** Waits for no receiver, so that none can hold up another, or the server's shutdown. */
async function runWebhooks(): Promise<void> {
  const endpoints = await db.webhookEndpoint.findMany({ select: { id: true } });
  if (endpoints.length === 0) return;
  try {
    await queueNewEvents();
  } finally {
    for (const { id } of endpoints) deliverDue(id).catch((error: unknown) => faults.push(error));
  }
  if (faults.length > 0) throw faults.splice(0)[0];
}

export const webhookJobs: Job[] = [{ name: "webhooks", everyMs: SECOND_MS, run: runWebhooks }];

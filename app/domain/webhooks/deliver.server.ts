/** Sends what is due: to each endpoint one message at a time, and to all endpoints at once. */
import { announceChange } from "~/platform/changes.server";
import { DAY_MS, fromNow, isWithinLast, now } from "~/platform/clock";
import {
  db,
  transact,
  type Tx,
  type WebhookDelivery,
  type WebhookEndpoint,
} from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { retryDelayMs } from "../basics/back-off";
import { type Failure, postDelivery } from "./post.server";
import { turnOffWithFlag } from "./turn-off.server";

/** About three days of trying. Counting tries, and not days, allows for downtime and a wrong clock. */
export const MAX_ATTEMPTS = 80;
const BATCH_SIZE = 20;

type Attempt = WebhookDelivery & { endpoint: WebhookEndpoint };

/** The ids of the endpoints that are being sent to. */
const busy = new Set<string>();

/** Written before the message leaves, so that a crash is followed by a retry, and a full disk sends nothing. */
function beginAttempt(endpointId: string): Promise<Attempt | null> {
  return transact(async (tx) => {
    const due = await tx.webhookDelivery.findFirst({
      where: { endpointId, status: "queued", nextAttemptAt: { lte: now() } },
      // Tests, then the oldest. Taking turns, a backlog at a silent receiver would never use up its tries.
      orderBy: [{ eventId: { sort: "asc", nulls: "first" } }, { id: "asc" }],
    });
    if (!due) return null;
    const attempts = due.attempts + 1;
    return tx.webhookDelivery.update({
      where: { id: due.id },
      data: { attempts, nextAttemptAt: fromNow(retryDelayMs(attempts)) },
      include: { endpoint: true },
    });
  });
}

// The endpoint and the delivery may have been changed or deleted while the attempt was under way.

async function recordArrival(tx: Tx, { id, endpointId }: Attempt): Promise<void> {
  await tx.webhookDelivery.updateMany({
    where: { id },
    data: { status: "sent", deliveredAt: now(), lastError: null },
  });
  await tx.webhookEndpoint.updateMany({
    where: { id: endpointId },
    data: { lastDeliveredAt: now() },
  });
}

async function recordFailure(tx: Tx, attempt: Attempt, failure: Failure): Promise<void> {
  const { id, endpointId, eventId, attempts } = attempt;
  const { reason, isGone } = failure;
  const endpoint = await tx.webhookEndpoint.findUnique({ where: { id: endpointId } });
  if (endpoint?.url !== attempt.endpoint.url) return;

  const isExhausted = attempts >= MAX_ATTEMPTS;
  const isTest = eventId === null;
  await tx.webhookDelivery.updateMany({
    where: { id, attempts, status: "queued" },
    data: { status: isGone || isExhausted || isTest ? "failed" : "queued", lastError: reason },
  });

  const { disabledAt, lastDeliveredAt } = endpoint;
  if (disabledAt) return;
  const takesOthers = lastDeliveredAt !== null && isWithinLast(DAY_MS, lastDeliveredAt);
  if (isGone) {
    await turnOffWithFlag(tx, endpoint, "It answered with status 410, which asks for no more.");
  } else if (isExhausted && !takesOthers) {
    await turnOffWithFlag(tx, endpoint, `Three days of trying have failed. ${reason}`);
  }
}

/** A failure ends the batch, so that a receiver in trouble is not hurried. */
async function deliverBatch(endpointId: string): Promise<void> {
  for (let sent = 0; sent < BATCH_SIZE; sent += 1) {
    const attempt = await beginAttempt(endpointId);
    if (!attempt) return;
    const failure = await postDelivery(attempt.endpoint, attempt);
    await transact((tx) =>
      failure ? recordFailure(tx, attempt, failure) : recordArrival(tx, attempt),
    );
    announceChange("webhook");
    if (failure) {
      const { id: deliveryId, attempts } = attempt;
      log.warn({ endpointId, deliveryId, attempts, reason: failure.reason }, "webhook not sent");
      return;
    }
  }
}

/** Passes over an endpoint that an earlier call is still sending to. */
export async function deliverDue(endpointId: string): Promise<void> {
  if (busy.has(endpointId)) return;
  busy.add(endpointId);
  try {
    const where = { endpointId, status: "queued", nextAttemptAt: { lte: now() } } as const;
    const isAnyDue = await db.webhookDelivery.findFirst({ where, select: { id: true } });
    if (isAnyDue) await deliverBatch(endpointId);
  } finally {
    busy.delete(endpointId);
  }
}

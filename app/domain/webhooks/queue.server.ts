/** Turns recorded events into deliveries. Each endpoint's place moves in the same transaction, so none is queued twice. */
import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import {
  db,
  type Event,
  transact,
  type Tx,
  type WebhookEndpoint,
} from "~/platform/db/client.server";
import type { EventType } from "../events/types";
import { SOURCES } from "./occurrences/sources.server";
import type { Payload, WebhookType } from "./webhook";

/** A batch holds the write lock only briefly. What one run leaves, the next takes. */
const BATCH_SIZE = 25;

const TURNED_ON = { disabledAt: null };

export async function newestEventId(reader: Tx): Promise<number> {
  const newest = await reader.event.findFirst({ orderBy: { id: "desc" }, select: { id: true } });
  return newest?.id ?? 0;
}

async function queueEvent(tx: Tx, event: Event, endpoints: WebhookEndpoint[]): Promise<void> {
  const source = SOURCES[event.type as EventType];
  if (!source) return;
  const { type, describe } = source;
  const takers = endpoints.filter(
    ({ types, lastEventId }) => lastEventId < event.id && (types as WebhookType[]).includes(type),
  );
  if (takers.length === 0) return;
  const occurrence = await describe(tx, event);
  if (!occurrence) return;

  const { data, summary, about } = occurrence;
  const payload: Payload = { type, timestamp: event.createdAt.toISOString(), data };
  const delivery = { ...about, eventId: event.id, payload, summary };
  for (const { id: endpointId } of takers) {
    await tx.webhookDelivery.create({
      data: { ...delivery, endpointId, createdAt: now(), nextAttemptAt: now() },
      select: { id: true },
    });
  }
  announceChange("webhook");
}

async function queueBatch(tx: Tx): Promise<void> {
  const endpoints = await tx.webhookEndpoint.findMany({ where: TURNED_ON });
  if (endpoints.length === 0) return;
  const after = Math.min(...endpoints.map(({ lastEventId }) => lastEventId));
  const events = await tx.event.findMany({
    where: { id: { gt: after }, type: { in: Object.keys(SOURCES) } },
    orderBy: { id: "asc" },
    take: BATCH_SIZE,
  });
  for (const event of events) await queueEvent(tx, event, endpoints);

  const lastEventId = events[BATCH_SIZE - 1]?.id ?? (await newestEventId(tx));
  await tx.webhookEndpoint.updateMany({
    where: { ...TURNED_ON, lastEventId: { lt: lastEventId } },
    data: { lastEventId },
  });
}

export async function queueNewEvents(): Promise<void> {
  const behind = { ...TURNED_ON, lastEventId: { lt: await newestEventId(db) } };
  if (await db.webhookEndpoint.count({ where: behind })) await transact(queueBatch);
}

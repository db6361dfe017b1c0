/** A seeded agency's recent traffic with other programs. */
import { DAY_MS, fromNow, now } from "~/platform/clock";
import { seededId, writeRows } from "./agency";

/** Over the last week, so that none is old enough to be cleared away. */
function recently(index: number, count: number): Date {
  return fromNow(-7 * DAY_MS * (1 - index / count));
}

export function seedHeldMail(count: number): void {
  writeRows((insert) => {
    for (let index = 0; index < count; index += 1) {
      const createdAt = recently(index, count);
      insert("IncomingMail", {
        ...{ id: seededId("held", index), status: "held", holdReason: "stranger" },
        ...{ senderAddress: `stranger${index}@example.com`, createdAt, sortedAt: createdAt },
        ...{ subject: "A question", text: "Do you build online shops?" },
      });
    }
  });
}

/** Their endpoint is turned off, so that nothing more is sent. */
export function seedWebhookMessages(count: number): void {
  const [endpointId, type] = [seededId("endpoint", 0), "lead.created"];
  writeRows((insert) => {
    insert("WebhookEndpoint", {
      ...{ id: endpointId, name: "CRM", url: "https://crm.example/hooks", format: "standard" },
      ...{ types: [type], secret: "unused", lastEventId: 0, createdAt: now(), disabledAt: now() },
    });
    for (let index = 0; index < count; index += 1) {
      const createdAt = recently(index, count);
      insert("WebhookDelivery", {
        ...{ id: seededId("delivery", index), endpointId, summary: "A new lead", status: "sent" },
        ...{ attempts: 1, createdAt, nextAttemptAt: createdAt, deliveredAt: createdAt },
        payload: { type, timestamp: createdAt, data: {} },
      });
    }
  });
}

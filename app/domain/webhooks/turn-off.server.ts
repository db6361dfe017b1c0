import { now } from "~/platform/clock";
import type { Tx, WebhookEndpoint } from "~/platform/db/client.server";
import { type Principal, SYSTEM } from "../access/principal";
import { raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { WEBHOOKS_PATH } from "./webhook";

export function turnedOffFlag(endpointId: string): string {
  return `webhook-off:${endpointId}`;
}

/** With a `reason` it is the site's doing, and what was waiting counts as failed. */
export async function turnOff(
  tx: Tx,
  actor: Principal,
  { id, name }: WebhookEndpoint,
  reason?: string,
): Promise<void> {
  await tx.webhookEndpoint.update({
    where: { id },
    data: { disabledAt: now(), disabledReason: reason },
  });
  await tx.webhookDelivery.updateMany({
    where: { endpointId: id, status: "queued" },
    data: { status: reason ? "failed" : "dropped", lastError: "Its endpoint was turned off." },
  });
  await recordAudit(tx, {
    actor,
    action: "webhook.disabled",
    summary: `Turned off the webhook ${name}${reason ? `. ${reason}` : ""}`,
    subjectId: id,
  });
}

export async function turnOffWithFlag(
  tx: Tx,
  endpoint: WebhookEndpoint,
  reason: string,
): Promise<void> {
  await turnOff(tx, SYSTEM, endpoint, reason);
  await raiseFlag(tx, {
    key: turnedOffFlag(endpoint.id),
    topic: "webhook",
    message: `The webhook ${endpoint.name} was turned off. ${reason}`,
    path: WEBHOOKS_PATH,
  });
}

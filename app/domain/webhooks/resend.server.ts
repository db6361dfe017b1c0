/** The messages that an owner asks for. Like any other, they wait in the outbox for the job. */
import { now } from "~/platform/clock";
import type { Prisma, WebhookEndpoint } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatCount } from "../basics/format";
import { settings, siteUrl } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { findEndpoint } from "./endpoints.server";
import { type Payload, WEBHOOKS_PATH } from "./webhook";

/** Tests are left out, since nobody is missing one. */
export const MISSED = {
  status: "failed",
  eventId: { not: null },
} satisfies Prisma.WebhookDeliveryWhereInput;

function dueNow(): Prisma.WebhookDeliveryUpdateManyMutationInput {
  return { status: "queued", attempts: 0, lastError: null, nextAttemptAt: now() };
}

function assertTurnedOn({ name, disabledAt }: WebhookEndpoint): void {
  if (disabledAt) throw new DomainError(`The endpoint ${name} is off. Turn it on first.`);
}

/** It is tried once, even while the endpoint is off, so that it can be checked first. */
export async function sendTest(actor: Principal, endpointId: string): Promise<void> {
  authorize(actor, "site.manage");
  await transactOnce(actor, async (tx) => {
    const { name } = await findEndpoint(tx, endpointId);
    const data = { url: siteUrl(WEBHOOKS_PATH) };
    const payload: Payload = { type: "test", timestamp: now().toISOString(), data };
    const summary = `Test message from ${settings().site.name}`;
    await tx.webhookDelivery.create({
      data: { endpointId, payload, summary, createdAt: now(), nextAttemptAt: now() },
    });
    await recordAudit(tx, {
      actor,
      action: "webhook.tested",
      summary: `Sent a test to the webhook ${name}`,
      subjectId: endpointId,
    });
    return null;
  });
}

/** It keeps its id, by which a receiver can tell that it has had it before. */
export async function resendDelivery(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  await transactOnce(actor, async (tx) => {
    const { endpoint, eventId } = found(
      await tx.webhookDelivery.findUnique({ where: { id }, include: { endpoint: true } }),
      "message",
    );
    if (eventId !== null) assertTurnedOn(endpoint);
    await tx.webhookDelivery.update({ where: { id }, data: dueNow() });
    const summary = `Resent a message to the webhook ${endpoint.name}`;
    await recordAudit(tx, { actor, action: "webhook.resent", summary, subjectId: endpoint.id });
    return null;
  });
}

/** Returns how many. */
export async function resendFailed(actor: Principal, endpointId: string): Promise<number> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const endpoint = await findEndpoint(tx, endpointId);
    assertTurnedOn(endpoint);
    const where = { endpointId, ...MISSED };
    const { count } = await tx.webhookDelivery.updateMany({ where, data: dueNow() });
    if (count === 0) throw new DomainError("No message to this endpoint has failed.");
    const summary = `Resent ${formatCount(count, "failed message")} to the webhook ${endpoint.name}`;
    await recordAudit(tx, { actor, action: "webhook.resent", summary, subjectId: endpointId });
    return count;
  });
}

/** What an owner does to endpoints. The audit log gets an address's host, and never its path. */
import { isDeepStrictEqual } from "node:util";
import { now } from "~/platform/clock";
import { transact, type Tx, type WebhookEndpoint } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { noteOverdueInvoices } from "../delivery/overdue.server";
import { transactOnce } from "../submissions/once.server";
import { newestEventId } from "./queue.server";
import { assertUsable, type EndpointDetails } from "./schema.server";
import { newSecret } from "./signature.server";
import { turnedOffFlag, turnOff } from "./turn-off.server";
import type { WebhookType } from "./webhook";

const MAX_ENDPOINTS = 20;

export async function findEndpoint(reader: Tx, id: string): Promise<WebhookEndpoint> {
  return found(await reader.webhookEndpoint.findUnique({ where: { id } }), "endpoint");
}

function withName(details: EndpointDetails): EndpointDetails & { name: string } {
  return { ...details, name: details.name ?? new URL(details.url).host };
}

function audited({ name, url, format, types }: WebhookEndpoint): object {
  return { name, host: new URL(url).host, format, events: (types as WebhookType[]).join(", ") };
}

/** Two endpoints with one address would send it everything twice. */
async function assertAddressIsFree(tx: Tx, url: string, ownId?: string): Promise<void> {
  const twin = await tx.webhookEndpoint.findFirst({ where: { url, id: { not: ownId } } });
  if (twin) {
    throw new DomainError(`The endpoint ${twin.name} already has this address.`, { field: "url" });
  }
}

/** It hears of what happens from now on. Returns its id. */
export async function addEndpoint(actor: Principal, details: EndpointDetails): Promise<string> {
  authorize(actor, "site.manage");
  assertUsable(details);
  // Otherwise invoices that the job has yet to reach would come as news.
  await noteOverdueInvoices();
  return transactOnce(actor, async (tx) => {
    await assertAddressIsFree(tx, details.url);
    if ((await tx.webhookEndpoint.count()) >= MAX_ENDPOINTS) {
      throw new DomainError(`A site can have ${MAX_ENDPOINTS} endpoints. Delete one first.`);
    }
    const lastEventId = await newestEventId(tx);
    const endpoint = await tx.webhookEndpoint.create({
      data: { ...withName(details), secret: newSecret(), lastEventId, createdAt: now() },
    });
    await recordAudit(tx, {
      actor,
      action: "webhook.added",
      summary: `Added the webhook ${endpoint.name}`,
      subjectId: endpoint.id,
      after: audited(endpoint),
    });
    return endpoint.id;
  });
}

/** What is waiting goes to the new address, in the new format, without its delay. */
export async function editEndpoint(
  actor: Principal,
  id: string,
  details: EndpointDetails,
): Promise<void> {
  authorize(actor, "site.manage");
  assertUsable(details);
  await transact(async (tx) => {
    const before = await findEndpoint(tx, id);
    await assertAddressIsFree(tx, details.url, id);
    const after = await tx.webhookEndpoint.update({ where: { id }, data: withName(details) });
    if (isDeepStrictEqual(before, after)) return;
    const hasMoved = before.url !== after.url;
    if (hasMoved || before.format !== after.format) {
      await tx.webhookDelivery.updateMany({
        where: { endpointId: id, status: "queued" },
        data: { attempts: 0, nextAttemptAt: now() },
      });
    }
    await recordAudit(tx, {
      actor,
      action: "webhook.changed",
      summary: `Changed the ${hasMoved ? "address of the " : ""}webhook ${after.name}`,
      subjectId: id,
      before: audited(before),
      after: audited(after),
    });
  });
}

export async function turnEndpointOff(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const endpoint = await findEndpoint(tx, id);
    if (!endpoint.disabledAt) await turnOff(tx, actor, endpoint);
  });
}

/** What happened while it was off is not sent. */
export async function turnEndpointOn(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  await noteOverdueInvoices();
  await transact(async (tx) => {
    const { name, disabledAt } = await findEndpoint(tx, id);
    if (!disabledAt) return;
    await tx.webhookEndpoint.update({
      where: { id },
      data: { disabledAt: null, disabledReason: null, lastEventId: await newestEventId(tx) },
    });
    await clearFlag(tx, turnedOffFlag(id));
    const summary = `Turned on the webhook ${name}`;
    await recordAudit(tx, { actor, action: "webhook.enabled", summary, subjectId: id });
  });
}

export async function replaceSecret(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  await transactOnce(actor, async (tx) => {
    const { name, secret: formerSecret } = await findEndpoint(tx, id);
    await tx.webhookEndpoint.update({
      where: { id },
      data: { secret: newSecret(), formerSecret, secretChangedAt: now() },
    });
    const summary = `Gave the webhook ${name} a new secret`;
    await recordAudit(tx, { actor, action: "webhook.rekeyed", summary, subjectId: id });
    return null;
  });
}

/** Takes its log with it. Deleting one that has gone does nothing. */
export async function deleteEndpoint(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const endpoint = await tx.webhookEndpoint.findUnique({ where: { id } });
    if (!endpoint) return;
    await tx.webhookEndpoint.delete({ where: { id } });
    await clearFlag(tx, turnedOffFlag(id));
    await recordAudit(tx, {
      actor,
      action: "webhook.deleted",
      summary: `Deleted the webhook ${endpoint.name}`,
      subjectId: id,
      before: audited(endpoint),
    });
  });
}

/** What the owner's page shows. An address's path and a secret come only with their own dialogs. */
import {
  db,
  type WebhookDelivery,
  type WebhookEndpoint,
  type WebhookStatus,
} from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { bodyOf } from "./body";
import { findEndpoint } from "./endpoints.server";
import { MISSED } from "./resend.server";
import { type Payload, typeField, WEBHOOK_TYPES, type WebhookType } from "./webhook";

export interface EndpointRow extends Pick<
  WebhookEndpoint,
  "id" | "name" | "format" | "disabledReason"
> {
  host: string;
  types: WebhookType[];
  isOn: boolean;
  lastDeliveredAt: string | null;
  waitingCount: number;
  failedCount: number;
}

export interface DeliveryRow extends Pick<
  WebhookDelivery,
  "id" | "summary" | "status" | "attempts" | "lastError"
> {
  type: Payload["type"];
  endpointName: string;
  canResend: boolean;
  createdAt: string;
  nextAttemptAt: string;
  deliveredAt: string | null;
}

export type DeliveryDetails = DeliveryRow & { body: string };

/** An endpoint by the names of its form's fields. */
export type TypedEndpoint = Record<string, string | boolean>;

async function endpointRow(endpoint: WebhookEndpoint): Promise<EndpointRow> {
  const { id, name, format, disabledReason } = endpoint;
  return {
    id,
    name,
    format,
    disabledReason,
    host: new URL(endpoint.url).host,
    types: endpoint.types as WebhookType[],
    isOn: !endpoint.disabledAt,
    lastDeliveredAt: endpoint.lastDeliveredAt?.toISOString() ?? null,
    waitingCount: await db.webhookDelivery.count({ where: { endpointId: id, status: "queued" } }),
    failedCount: await db.webhookDelivery.count({ where: { endpointId: id, ...MISSED } }),
  };
}

function deliveryRow(delivery: WebhookDelivery & { endpoint: WebhookEndpoint }): DeliveryRow {
  const { id, summary, status, attempts, lastError, endpoint } = delivery;
  const { type } = delivery.payload as Payload;
  const isUnderWay = status === "queued" && !lastError;
  return {
    id,
    type,
    summary,
    status,
    attempts,
    lastError,
    endpointName: endpoint.name,
    canResend: !isUnderWay && (type === "test" || !endpoint.disabledAt),
    createdAt: delivery.createdAt.toISOString(),
    nextAttemptAt: delivery.nextAttemptAt.toISOString(),
    deliveredAt: delivery.deliveredAt?.toISOString() ?? null,
  };
}

export async function listEndpoints(actor: Principal): Promise<EndpointRow[]> {
  authorize(actor, "site.manage");
  const endpoints = await db.webhookEndpoint.findMany({ orderBy: { id: "asc" } });
  return Promise.all(endpoints.map(endpointRow));
}

export async function readEndpoint(actor: Principal, id: string): Promise<EndpointRow> {
  authorize(actor, "site.manage");
  return endpointRow(await findEndpoint(db, id));
}

export async function typedEndpoint(actor: Principal, id: string): Promise<TypedEndpoint> {
  authorize(actor, "site.manage");
  const { name, url, format, types } = await findEndpoint(db, id);
  const chosen = types as WebhookType[];
  const boxes = WEBHOOK_TYPES.map((type) => [typeField(type), chosen.includes(type)] as const);
  // A name that was left blank goes on following the address.
  const typedName = name === new URL(url).host ? "" : name;
  return { name: typedName, url, format, ...Object.fromEntries(boxes) };
}

export async function readSecret(
  actor: Principal,
  id: string,
): Promise<Pick<WebhookEndpoint, "name" | "secret">> {
  authorize(actor, "site.manage");
  const { name, secret } = await findEndpoint(db, id);
  return { name, secret };
}

/** Newest first. */
export async function listDeliveries(
  actor: Principal,
  { page, ...where }: { endpointId?: string; status?: WebhookStatus; page: number },
): Promise<Paged<DeliveryRow>> {
  authorize(actor, "site.manage");
  const query = { where, orderBy: { id: "desc" } } as const;
  const total = await db.webhookDelivery.count({ ...query, take: countLimit(page) });
  return paginate(page, total, async (window) => {
    const include = { endpoint: true };
    return (await db.webhookDelivery.findMany({ ...query, ...window, include })).map(deliveryRow);
  });
}

export async function readDelivery(actor: Principal, id: string): Promise<DeliveryDetails> {
  authorize(actor, "site.manage");
  const delivery = found(
    await db.webhookDelivery.findUnique({ where: { id }, include: { endpoint: true } }),
    "message",
  );
  const body: unknown = JSON.parse(bodyOf(delivery, delivery.endpoint.format));
  return { ...deliveryRow(delivery), body: JSON.stringify(body, null, 2) };
}

/** Reads any resource: one query finds the ids, and the resource loads them. */
import { db, Prisma } from "~/platform/db/client.server";
import type { ApiKey } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError, found } from "../basics/errors";
import { idsOf } from "../catalog/services";
import { cursorAt, DEFAULT_LIMIT, type ListQuery } from "./list-query";
import type { Resource } from "./resource";

const MICROSECONDS_IN_MS = 1000;

interface Change {
  id: string;
  stamp: bigint;
}

export interface ApiRecord {
  id: string;
  changedAt: string;
}

export interface Page {
  data: ApiRecord[];
  next: string | null;
}

function asRecord({ id, stamp }: Change): ApiRecord {
  const changedAt = new Date(Math.floor(Number(stamp) / MICROSECONDS_IN_MS));
  return { id, changedAt: changedAt.toISOString() };
}

/** A record may have changed again since its stamp was read, and is then reported again. */
async function load(actor: ApiKey, resource: Resource, changes: Change[]): Promise<ApiRecord[]> {
  const records = await resource.load(actor, idsOf(changes));
  return changes.flatMap((change) => {
    const record = records.find(({ id }) => id === change.id);
    return record ? { ...record, ...asRecord(change) } : [];
  });
}

function tableOf({ table }: Resource): Prisma.Sql {
  return Prisma.raw(`"${table}" AS record`);
}

function isListed({ listed = Prisma.sql`TRUE` }: Resource): Prisma.Sql {
  return Prisma.sql`record.id = change.recordId AND (${listed})`;
}

function changesOf(actor: ApiKey, resource: Resource, from: Prisma.Sql): Prisma.Sql {
  authorize(actor, resource.permission);
  return Prisma.sql`SELECT change.recordId AS id, change.stamp FROM ${from}
    WHERE change.list = ${resource.changes(actor)}`;
}

/** SQLite keeps to the order of a CROSS JOIN: one owner's few rows lead, or else the changes' index. */
function listedChanges(actor: ApiKey, resource: Resource, owned?: Prisma.Sql): Prisma.Sql {
  const from = owned
    ? Prisma.sql`${tableOf(resource)} CROSS JOIN RecordChange AS change`
    : Prisma.sql`RecordChange AS change CROSS JOIN ${tableOf(resource)}`;
  return Prisma.sql`${changesOf(actor, resource, from)}
    AND ${isListed(resource)} AND ${owned ?? Prisma.sql`TRUE`}`;
}

function isByChange({ cursor, changedSince }: ListQuery): boolean {
  return changedSince !== undefined || cursor?.stamp !== undefined;
}

/** Neither order counts rows, so what is added or removed between two pages shifts nothing. */
function windowOf(query: ListQuery): Prisma.Sql {
  const { cursor, changedSince } = query;
  if (!isByChange(query)) {
    const before = cursor ? Prisma.sql`AND change.recordId < ${cursor.id}` : Prisma.empty;
    return Prisma.sql`${before} ORDER BY change.recordId DESC`;
  }
  if (cursor && cursor.stamp === undefined) {
    throw new DomainError("That cursor is from a list without changedSince.", { field: "cursor" });
  }
  const stamp = cursor?.stamp ?? (changedSince?.getTime() ?? 0) * MICROSECONDS_IN_MS;
  return Prisma.sql`AND (change.stamp, change.recordId) > (${BigInt(stamp)}, ${cursor?.id ?? ""})
    ORDER BY change.stamp, change.recordId`;
}

async function pageOf(
  selection: Prisma.Sql,
  query: ListQuery,
): Promise<{ changes: Change[]; next: string | null }> {
  const { limit = DEFAULT_LIMIT } = query;
  const rows = await db.$queryRaw<Change[]>`${selection} ${windowOf(query)} LIMIT ${limit + 1}`;
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const stamp = isByChange(query) ? Number(last?.stamp) : undefined;
  return { changes: rows.slice(0, limit), next: last ? cursorAt({ id: last.id, stamp }) : null };
}

export async function listRecords(
  actor: ApiKey,
  resource: Resource,
  query: ListQuery & { ownerId?: string },
): Promise<Page> {
  const owned = query.ownerId ? resource.ownedBy?.(query.ownerId) : undefined;
  const { changes, next } = await pageOf(listedChanges(actor, resource, owned), query);
  return { data: await load(actor, resource, changes), next };
}

/** The ids that have changed and are not in the list, whether or not they ever were. */
export async function listRemoved(
  actor: ApiKey,
  resource: Resource,
  query: ListQuery,
): Promise<Page> {
  const removed = Prisma.sql`${changesOf(actor, resource, Prisma.sql`RecordChange AS change`)}
    AND NOT (${resource.foreign ?? Prisma.sql`FALSE`})
    AND NOT EXISTS (SELECT 1 FROM ${tableOf(resource)} WHERE ${isListed(resource)})`;
  const { changes, next } = await pageOf(removed, query);
  return { data: changes.map(asRecord), next };
}

export async function readRecord(
  actor: ApiKey,
  resource: Resource,
  id: string,
): Promise<ApiRecord> {
  const changes = await db.$queryRaw<Change[]>`
    ${listedChanges(actor, resource)} AND change.recordId = ${id}`;
  return found((await load(actor, resource, changes))[0], resource.noun);
}

/** The kinds of endpoint, from which the table is made. */
import { z } from "zod";
import { db } from "~/platform/db/client.server";
import type { Permission } from "../access/permissions";
import type { ApiKey } from "../access/principal";
import { resolveClient } from "../accounts/client-reference.server";
import { survivorOf } from "../accounts/merged-clients.server";
import { answerOnce } from "./idempotency.server";
import { parseInput } from "./input";
import { listQuery } from "./list-query";
import { type ApiRecord, listRecords, listRemoved, readRecord } from "./read.server";
import { type Creation, IDENTITY, type Resource, textOrNull } from "./resource";

export const API_ROOT = "/api/v1";

/** A request that has been admitted. */
export interface Call {
  actor: ApiKey;
  /** What stands for `{id}` in the path. */
  pathId: string;
  query: Record<string, string>;
  body: unknown;
  idempotencyKey: string | null;
}

export interface Answer {
  body: object;
  headers?: Record<string, string>;
}

interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  path: string;
}

export interface Endpoint extends Operation {
  method: "GET" | "POST";
  permission: Permission;
  resource: Resource;
  query?: () => z.ZodTypeAny;
  body?: { name: string; schema: z.ZodTypeAny };
  status: 200 | 201;
  answer: z.ZodTypeAny;
  run: (call: Call) => Promise<Answer>;
}

function pageOf(record: z.ZodTypeAny): z.ZodTypeAny {
  return z.lazy(() =>
    z.object({
      data: z.array(record),
      next: textOrNull.describe("The `cursor` of the next page, or null after the last."),
    }),
  );
}

function reading(
  resource: Resource,
): Pick<Endpoint, "method" | "permission" | "resource" | "status"> {
  return { method: "GET", permission: resource.permission, resource, status: 200 };
}

/** A closed client has nobody left and takes no new record, but its old ones still name it. */
async function clientNamed(reference: string): Promise<string> {
  const id = await survivorOf(db, reference);
  if (await db.client.count({ where: { id } })) return id;
  return (await resolveClient(db, { client: reference })).clientId;
}

/** With `parent`, the path's id names the record whose list it is. */
export function list(resource: Resource, operation: Operation, parent?: Resource): Endpoint {
  const byClient = resource.ownedBy !== undefined && !parent;

  async function ownerOf({ actor, pathId }: Call, client?: string): Promise<string | undefined> {
    if (parent) return (await readRecord(actor, parent, pathId)).id;
    if (client === undefined) return undefined;
    return clientNamed(client.trim());
  }

  return {
    ...operation,
    ...reading(resource),
    query: () => listQuery({ byClient }),
    answer: pageOf(resource.schema),
    async run(call) {
      const query = parseInput(listQuery({ byClient }), call.query);
      const ownerId = await ownerOf(call, query.client);
      return { body: await listRecords(call.actor, resource, { ...query, ownerId }) };
    },
  };
}

const removal = z.lazy(() => z.object(IDENTITY));

export function removed(resource: Resource, path: string): Endpoint {
  return {
    ...reading(resource),
    path,
    operationId: `list${resource.name}Removals`,
    summary: "List the ids that have left the list",
    description: "It may also hold ids that were never in the list. Ignore those.",
    query: () => listQuery({ byClient: false }),
    answer: pageOf(removal),
    async run({ actor, query }) {
      const paging = parseInput(listQuery({ byClient: false }), query);
      return { body: await listRemoved(actor, resource, paging) };
    },
  };
}

export function one(resource: Resource, path: string): Endpoint {
  return {
    ...reading(resource),
    path,
    operationId: `get${resource.name}`,
    summary: `Read one ${resource.noun}`,
    answer: resource.schema,
    run: async ({ actor, pathId }) => ({ body: await readRecord(actor, resource, pathId) }),
  };
}

/** `home` is the path under which the new record can be read. */
export function create<Body extends z.ZodTypeAny>(
  resource: Resource,
  creation: Creation<Body>,
  path: string,
  home = path,
): Endpoint {
  const { name, summary, description, permission } = creation;

  async function run({ actor, pathId, idempotencyKey, ...call }: Call): Promise<Answer> {
    const body: z.infer<Body> = parseInput(creation.body, call.body);
    async function act(submitter: ApiKey): Promise<ApiRecord> {
      return readRecord(actor, resource, await creation.create(submitter, body, pathId));
    }

    const { record, isRepeat } = idempotencyKey
      ? await answerOnce({ actor, idempotencyKey, path: `${path} ${pathId}`, body }, act)
      : { record: await act(actor), isRepeat: false };
    const headers = {
      Location: `${API_ROOT}${home}/${record.id}`,
      ...(isRepeat && { "Idempotent-Replayed": "true" }),
    };
    return { body: record, headers };
  }

  return {
    method: "POST",
    path,
    operationId: `create${resource.name}`,
    summary,
    description,
    permission,
    resource,
    body: { name, schema: creation.body },
    status: 201,
    answer: resource.schema,
    run,
  };
}

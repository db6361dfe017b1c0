import { z } from "zod";
import type {
  createDocument as CreateDocument,
  ZodOpenApiObject,
  ZodOpenApiOperationObject,
  ZodOpenApiPathsObject,
  ZodOpenApiResponseObject,
} from "zod-openapi";
import { packageVersion } from "~/platform/paths.server";
import { staffRolesWith } from "../access/permissions";
import { siteUrl } from "../settings/store.server";
import { withBodyHints } from "./body-hints.server";
import { API_ROOT, type Endpoint } from "./endpoint.server";
import { ENDPOINTS } from "./endpoints.server";
import { MAX_KEY_LENGTH } from "./idempotency.server";
import { PROBLEM_TYPE, problemSchema, type ProblemStatus } from "./problem";

const ANY_PROBLEMS = {
  400: "A field or a parameter is wrong, or the operation refused.",
  401: "The key is missing, unknown or revoked.",
  403: "The key's role does not allow it.",
  404: "There is no such record.",
  429: "Too many requests. Wait for `Retry-After` seconds.",
  500: "The server failed.",
  503: "The site is in maintenance mode. Wait for `Retry-After` seconds.",
} satisfies Partial<Record<ProblemStatus, string>>;

const BODY_PROBLEMS = {
  413: "The body is larger than 1 MB.",
  415: "The body is not `application/json`.",
  422: "The `Idempotency-Key` has been used for a different request.",
} satisfies Partial<Record<ProblemStatus, string>>;

function problemResponses(): Record<string, ZodOpenApiResponseObject> {
  const content = { [PROBLEM_TYPE]: { schema: problemSchema } };
  const waiting = { headers: z.object({ "Retry-After": z.number().int() }) };
  return Object.fromEntries(
    Object.entries({ ...ANY_PROBLEMS, ...BODY_PROBLEMS }).map(([status, description]) => [
      status,
      { description, content, ...(["429", "503"].includes(status) && waiting) },
    ]),
  );
}

function operationOf(endpoint: Endpoint): ZodOpenApiOperationObject {
  const { operationId, summary, description, permission, path, body, status } = endpoint;
  const roles = `Roles: ${staffRolesWith(permission).join(", ")}.`;
  const problems = Object.entries(problemResponses()).filter(
    ([code]) => body ?? code in ANY_PROBLEMS,
  );
  const idempotency = z.object({
    "Idempotency-Key": z
      .string()
      .min(1)
      .max(MAX_KEY_LENGTH)
      .optional()
      .describe("For 24 hours, a repeat with the same value gets the first answer."),
  });
  const created = z.object({
    Location: z.string().describe("Where the record can be read."),
    "Idempotent-Replayed": z.literal("true").optional().describe("Set on the answer to a repeat."),
  });
  return {
    operationId,
    summary,
    description: description ? `${description} ${roles}` : roles,
    tags: [endpoint.resource.name],
    requestParams: {
      ...(path.includes("{id}") && { path: z.object({ id: z.string() }) }),
      ...(endpoint.query && { query: endpoint.query() }),
      ...(body && { header: idempotency }),
    },
    ...(body && {
      requestBody: { required: true, content: { "application/json": { schema: body.schema } } },
    }),
    responses: {
      [status]: {
        description: body ? "Created" : "OK",
        ...(body && { headers: created }),
        content: { "application/json": { schema: endpoint.answer } },
      },
      ...Object.fromEntries(problems),
    },
  };
}

function describeApi(): ZodOpenApiObject {
  const paths: ZodOpenApiPathsObject = {};
  const schemas: Record<string, z.ZodTypeAny> = { Problem: problemSchema };
  for (const endpoint of ENDPOINTS) {
    const { method, resource, body } = endpoint;
    const path = API_ROOT + endpoint.path;
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(endpoint) };
    schemas[resource.name] = resource.schema;
    if (body) schemas[body.name] = body.schema;
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Hourbank API",
      version: packageVersion(),
      description:
        "Amounts named `…Cents` are whole numbers of the currency's smallest unit. Instants are in UTC. A record's `changedAt` is the value to send as `changedSince`.",
    },
    security: [{ apiKey: [] }],
    paths,
    components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  };
}

let generated: ReturnType<typeof CreateDocument> | undefined;

/** The generator is loaded at the first request, since most sites never make one. */
export async function openApiDocument(): Promise<object> {
  const { createDocument, extendZodWithOpenApi } = await import("zod-openapi");
  // Only a schema made after this shows its descriptions, as the lazy ones all are.
  extendZodWithOpenApi(z);
  generated ??= createDocument(describeApi());
  const schemas = withBodyHints(generated.components?.schemas ?? {});
  const components = { ...generated.components, schemas };
  return { ...generated, components, servers: [{ url: siteUrl() }] };
}

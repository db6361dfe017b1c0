/** The API's side of HTTP: routing, the key, limits, the body, and every error as a problem. */
import { json } from "@remix-run/node";
import { can, staffRolesWith } from "~/domain/access/permissions";
import type { ApiKey } from "~/domain/access/principal";
import { API_ROOT, type Call, type Endpoint } from "~/domain/api/endpoint.server";
import { endpointsAt } from "~/domain/api/endpoints.server";
import { MAX_KEY_LENGTH } from "~/domain/api/idempotency.server";
import { checkKey } from "~/domain/api/keys.server";
import { openApiDocument } from "~/domain/api/openapi.server";
import { Problem, type ProblemStatus, TITLES } from "~/domain/api/problem";
import { DomainError } from "~/domain/basics/errors";
import { formatCount } from "~/domain/basics/format";
import { isDiskFault } from "~/platform/faults.server";
import { errorMessage, log } from "~/platform/log.server";
import { readBody } from "../request/body.server";
import { isHeldByMaintenance, type Visit } from "../request/gate.server";
import { limitAccount, limitAddress, TooManyTries } from "../request/rate-limit.server";
import { RETRY_AFTER_SECONDS, statusOf } from "../request/refusals.server";

const DOCUMENT_PATH = `${API_ROOT}/openapi.json`;

function wrongMethod(method: string, methods: string[]): Problem {
  const allowed = methods.flatMap((name) => (name === "GET" ? [name, "HEAD"] : name)).join(", ");
  return new Problem(405, `This path takes ${allowed}, and not ${method}.`, {
    headers: { Allow: allowed },
  });
}

function route(method: string, path: string): { endpoint: Endpoint; pathId: string } {
  const within = path.startsWith(`${API_ROOT}/`) ? path.slice(API_ROOT.length) : "";
  const { endpoints, pathId } = endpointsAt(within);
  if (endpoints.length === 0) {
    throw new Problem(404, `There is no such path. ${DOCUMENT_PATH} lists them all.`);
  }
  const endpoint = endpoints.find((candidate) => candidate.method === method);
  if (endpoint) return { endpoint, pathId };
  const methods = endpoints.map((candidate) => candidate.method);
  throw wrongMethod(method, methods);
}

/** Only failures count against an address, so a broken script cannot lock out a working one. */
async function authenticate({ request, address }: Visit): Promise<ApiKey> {
  const [, secret] = /^Bearer +(\S+)$/i.exec(request.headers.get("Authorization") ?? "") ?? [];
  const checked = secret
    ? await checkKey(secret)
    : { refusal: "Send an API key in the header Authorization: Bearer KEY." };
  if ("refusal" in checked) {
    await limitAddress("api", address);
    throw new Problem(401, checked.refusal, { headers: { "WWW-Authenticate": "Bearer" } });
  }
  await limitAccount("api", String(checked.actor.id));
  return checked.actor;
}

function admit(actor: ApiKey, { permission }: Endpoint): void {
  // Staff stay in because they can see that it is on. A program cannot, and comes back by itself.
  if (isHeldByMaintenance(null)) {
    const headers = { "Retry-After": RETRY_AFTER_SECONDS };
    throw new Problem(503, "The site is in maintenance mode.", { headers });
  }
  if (can(actor, permission)) return;
  const roles = staffRolesWith(permission).join(" or ");
  throw new Problem(403, `This key's role is ${actor.role}, and this needs ${roles}.`);
}

function readQuery({ searchParams }: URL, endpoint: Endpoint): Call["query"] {
  for (const field of searchParams.keys()) {
    if (!endpoint.query) throw new DomainError(`${field} is not known here.`, { field });
    if (searchParams.getAll(field).length > 1) {
      throw new DomainError(`${field} was sent twice.`, { field });
    }
  }
  return Object.fromEntries(searchParams);
}

function readIdempotencyKey({ headers }: Request): string | null {
  const field = "Idempotency-Key";
  const key = headers.get(field);
  if (key === null || (key.length > 0 && key.length <= MAX_KEY_LENGTH)) return key;
  throw new DomainError(`${field} must have from 1 to ${MAX_KEY_LENGTH} characters.`, { field });
}

async function readJson(request: Request): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("Content-Type") ?? "")) {
    throw new Problem(415, "Send the body as JSON, with Content-Type: application/json.");
  }
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await readBody(request)));
  } catch (error) {
    if (error instanceof DomainError) throw error;
    throw new Problem(400, `The body is not valid JSON in UTF-8: ${errorMessage(error)}`);
  }
}

async function respond(visit: Visit): Promise<Response> {
  const { request, url } = visit;
  const method = request.method === "HEAD" ? "GET" : request.method;
  const path = url.pathname.replace(/\/$/, "");
  if (path === DOCUMENT_PATH) {
    if (method !== "GET") throw wrongMethod(method, ["GET"]);
    return json(await openApiDocument());
  }

  const { endpoint, pathId } = route(method, path);
  const actor = await authenticate(visit);
  admit(actor, endpoint);
  const { body, headers } = await endpoint.run({
    actor,
    pathId,
    query: readQuery(url, endpoint),
    idempotencyKey: endpoint.body ? readIdempotencyKey(request) : null,
    body: endpoint.body && (await readJson(request)),
  });
  return json(body, { status: endpoint.status, headers });
}

function isProblemStatus(status: number): status is ProblemStatus {
  return status in TITLES;
}

function problemOf(error: unknown, { url }: Visit): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof TooManyTries) {
    const wait = formatCount(error.waitSeconds, "second");
    const headers = { "Retry-After": String(error.waitSeconds) };
    return new Problem(429, `Too many requests. Try again in ${wait}.`, { headers });
  }
  if (error instanceof DomainError) {
    const { message, field } = error;
    const status = statusOf(error);
    const errors = field ? [{ field, message }] : undefined;
    return new Problem(isProblemStatus(status) ? status : 500, message, { errors });
  }
  log.error({ err: error, path: url.pathname }, "API request failed");
  const cause = isDiskFault(error) ? "its disk is full or failing" : "its log has the cause";
  return new Problem(500, `The server failed: ${cause}.`);
}

export async function handleApi(visit: Visit): Promise<Response> {
  try {
    return await respond(visit);
  } catch (error) {
    const { body, status, headers } = problemOf(error, visit);
    return json(body, { status, headers });
  }
}

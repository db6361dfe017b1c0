import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { type Account, newId, nowSeconds, withEvents } from "./account";
import { callEndpoint } from "./endpoints";
import { ApiError, type Reply } from "./errors";
import type { Fault, Faults } from "./faults";
import { parseForm } from "./form";
import { IdempotencyKeys } from "./idempotency";
import type { Webhooks } from "./webhooks";

export type Handler = (
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
) => Promise<void>;

export function createApiHandler(account: Account, webhooks: Webhooks, faults: Faults): Handler {
  const keys = new IdempotencyKeys();

  function execute(request: IncomingMessage, url: URL, body: string): Reply {
    if (request.headers.authorization !== `Bearer ${account.secretKey}`) {
      throw new ApiError("Invalid API Key provided.", { status: 401 });
    }
    const route = `${request.method} ${url.pathname}`;
    const form = parseForm(`${url.search}&${body}`);
    const work = (): Reply => callEndpoint(account, route, form);
    const key = request.headers["idempotency-key"];
    if (request.method !== "POST" || typeof key !== "string") return work();
    return keys.once(key, { route, form }, nowSeconds(account), work);
  }

  return async (request, response, url) => {
    const body = await text(request);
    account.requests.push({ method: request.method ?? "GET", path: url.pathname });
    const fault = faults.take(request.method, url.pathname);
    if (fault === "hang") return;

    const { result: reply, events } = withEvents(account, () => {
      try {
        throwStatusFault(fault);
        return execute(request, url, body);
      } catch (error) {
        if (error instanceof ApiError) return error.toReply();
        throw error;
      }
    });
    if (fault === "lose-reply") response.destroy();
    else send(response, reply);
    void webhooks.publish(events);
  };
}

/** These strike in front of the API, so no work is done and no idempotency key is used up. */
function throwStatusFault(mode: Fault["mode"] | null): void {
  if (mode === 500) throw new ApiError("Something went wrong.", { status: 500, type: "api_error" });
  if (mode === 400) throw new ApiError("Your account cannot currently make live charges.");
  if (mode === 403) {
    const message = "The provided key does not have the required permissions for this endpoint.";
    throw new ApiError(message, { status: 403 });
  }
  if (mode === 429) throw new ApiError("Too many requests.", { status: 429, code: "rate_limit" });
}

function send(response: ServerResponse, reply: Reply): void {
  if (reply.replayed) response.setHeader("Idempotent-Replayed", "true");
  response.writeHead(reply.status, {
    "Content-Type": "application/json",
    "Request-Id": newId("req"),
  });
  response.end(reply.json);
}

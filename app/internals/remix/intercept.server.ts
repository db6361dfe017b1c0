import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage, RequestListener, Server, ServerResponse } from "node:http";

const REQUEST_START = "http.server.request.start";

export type Interceptor = (
  request: IncomingMessage,
  response: ServerResponse,
  next: () => void,
) => void;

/**
 * remix-serve has no hooks, so its server is found as Node announces the first request, and
 * `meet` is put in front of its handler, which `adjust` sees once. Returns what takes `meet` away.
 */
export function interceptRequests(
  meet: Interceptor,
  adjust?: (handle: RequestListener) => unknown,
): () => void {
  let uninstall = (): unknown => unsubscribe(REQUEST_START, takeOver);

  function takeOver(message: unknown): void {
    const { server } = message as { server: Server };
    const [handle] = server.listeners("request") as [RequestListener];
    const edge: RequestListener = (request, response) =>
      meet(request, response, () => handle(request, response));
    adjust?.(handle);
    uninstall();
    server.off("request", handle).on("request", edge);
    uninstall = () => server.off("request", edge).on("request", handle);
  }

  subscribe(REQUEST_START, takeOver);
  return () => uninstall();
}

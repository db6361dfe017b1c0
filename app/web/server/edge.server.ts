import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage, RequestListener, Server, ServerResponse } from "node:http";
import { noteResponse } from "./backpressure.server";
import { PEER_HEADER } from "./client-address.server";
import { noteDataRequest } from "./data-request.server";
import { serveCachedPage } from "./page-cache.server";
import { ORIGIN_HEADER } from "./same-origin.server";
import { setCommonHeaders } from "./security-headers.server";
import { finishBeforeExit } from "./shutdown.server";

const REQUEST_START = "http.server.request.start";

/** Remix's own check answers a foreign Origin with 500, and fails behind some proxies. */
function leaveOriginToGate({ headers }: IncomingMessage): void {
  headers[ORIGIN_HEADER] = headers.origin;
  delete headers.origin;
  delete headers["x-forwarded-host"];
}

/** The access log prints `originalUrl` when a request ends, and a query string can hold a token. */
function hideQueryFromLog(request: IncomingMessage, response: ServerResponse): void {
  const { socket } = request;
  function hide(): void {
    socket.off("error", hide).off("close", hide);
    Object.assign(request, { originalUrl: request.url?.split("?")[0] });
  }
  response.prependListener("finish", hide);
  socket.prependListener("error", hide).prependListener("close", hide);
}

/** The request's URL is built on its Host, so one with a path would choose the page to cache. */
function isValidHost(host = "localhost"): boolean {
  return !/[/\\?#@]/.test(host) && URL.canParse(`http://${host}`);
}

/** Sees every request before remix-serve does, static files included. */
function meet(request: IncomingMessage, response: ServerResponse, next: () => void): void {
  finishBeforeExit(response);
  setCommonHeaders(response);
  if (!isValidHost(request.headers.host)) {
    response.writeHead(400, { "Content-Type": "text/plain" }).end("The Host header is not valid.");
    return;
  }
  if (serveCachedPage(request, response)) return;
  request.headers[PEER_HEADER] = request.socket.remoteAddress;
  noteResponse(request, response);
  noteDataRequest(request);
  leaveOriginToGate(request);
  hideQueryFromLog(request, response);
  next();
}

/**
 * remix-serve has no hooks, so its server is found as Node announces the first request, and
 * `meet` is put in front of its handler. Returns the function that undoes this.
 */
export function installEdge(): () => void {
  let uninstall = (): unknown => unsubscribe(REQUEST_START, takeOver);

  function takeOver(message: unknown): void {
    const { server } = message as { server: Server };
    const [handle] = server.listeners("request") as [RequestListener];
    const edge: RequestListener = (request, response) =>
      meet(request, response, () => handle(request, response));
    uninstall();
    server.off("request", handle).on("request", edge);
    uninstall = () => server.off("request", edge).on("request", handle);
  }

  subscribe(REQUEST_START, takeOver);
  return () => uninstall();
}

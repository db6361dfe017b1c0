import type { IncomingMessage, ServerResponse } from "node:http";
import { hideQueryFromLog } from "~/internals/remix/access-log.server";
import { noteResponse } from "~/internals/remix/backpressure.server";
import { noteDataRequest } from "~/internals/remix/data-request.server";
import { interceptRequests } from "~/internals/remix/intercept.server";
import { leaveOriginToGate } from "~/internals/remix/origin.server";
import { PEER_HEADER } from "./client-address.server";
import { serveCachedPage } from "./page-cache.server";
import { setCommonHeaders } from "./security-headers.server";
import { finishBeforeExit } from "./shutdown.server";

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

/** Returns the function that removes it again. */
export function installEdge(): () => void {
  return interceptRequests(meet);
}

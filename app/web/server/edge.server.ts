import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { catchUp } from "~/domain/system/catch-up.server";
import { hideQueryFromLog } from "~/internals/remix/access-log.server";
import { noteResponse } from "~/internals/remix/backpressure.server";
import { noteDataRequest } from "~/internals/remix/data-request.server";
import { answerFromFewRoutes } from "~/internals/remix/few-routes.server";
import { interceptRequests } from "~/internals/remix/intercept.server";
import { leaveOriginToGate } from "~/internals/remix/origin.server";
import { skipFilesForPages } from "~/internals/remix/static-files.server";
import { refuseStrayApiRequest } from "./api-edge.server";
import { serveAsset } from "./assets.server";
import { PEER_HEADER } from "./client-address.server";
import { preferCompressedCopy } from "./compression.server";
import { serveCachedPage } from "./page-cache.server";
import { carryCampaign } from "./referrer.server";
import { setCommonHeaders } from "./security-headers.server";
import { finishBeforeExit } from "./shutdown.server";
import { surviving } from "./surviving.server";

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
  if (refuseStrayApiRequest(request, response) || carryCampaign(request, response)) return;
  if (serveCachedPage(request, response) || serveAsset(request, response)) return;
  preferCompressedCopy(request, response);
  request.headers[PEER_HEADER] = request.socket.remoteAddress;
  noteResponse(request, response);
  noteDataRequest(request);
  leaveOriginToGate(request);
  hideQueryFromLog(request, response);
  next();
}

const meetSafely = surviving(meet);

function meetOnceCurrent(
  request: IncomingMessage,
  response: ServerResponse,
  next: () => void,
): void {
  const reading = catchUp();
  if (reading) void reading.then(() => meetSafely(request, response, next));
  else meetSafely(request, response, next);
}

async function speedUpRouting(app: RequestListener): Promise<void> {
  // The dev server is not remix-serve.
  if (!import.meta.env.PROD) return;
  skipFilesForPages(app);
  answerFromFewRoutes(app, await import("virtual:remix/server-build"));
}

/** Returns the function that removes it again. */
export function installEdge(): () => void {
  return interceptRequests(meetOnceCurrent, speedUpRouting);
}

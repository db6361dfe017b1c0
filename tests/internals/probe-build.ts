/** An app of a few routes that report what remix-serve and Remix did with a request. */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Server, Socket } from "node:net";
import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createReadableStreamFromReadable, json, type LoaderFunctionArgs } from "@remix-run/node";
import { hideQueryFromLog } from "~/internals/remix/access-log.server";
import { noteResponse, pacedTo } from "~/internals/remix/backpressure.server";
import { isDataRequest, noteDataRequest } from "~/internals/remix/data-request.server";
import { answerFromFewRoutes } from "~/internals/remix/few-routes.server";
import { interceptRequests } from "~/internals/remix/intercept.server";
import { leaveOriginToGate, ORIGIN_HEADER } from "~/internals/remix/origin.server";
import { perRequest } from "~/internals/remix/per-request";
import { skipFilesForPages } from "~/internals/remix/static-files.server";
import { smallBuild } from "./small-build";

interceptRequests(meet, (app) => {
  skipFilesForPages(app);
  answerFromFewRoutes(app, build);
});

function meet(request: IncomingMessage, response: ServerResponse, next: () => void) {
  const { server } = request.socket as Socket & { server: Server };
  response.setHeader("X-Intercepted", `with ${server.listenerCount("request") - 1} beside`);
  if (request.url?.startsWith("/proxy-page"))
    return void response.writeHead(502).end("Bad Gateway");
  // This header asks for remix-serve as it comes.
  if (!request.headers["x-untouched"]) {
    noteResponse(request, response);
    noteDataRequest(request);
    leaveOriginToGate(request);
    hideQueryFromLog(request, response);
  }
  next();
}

const calls = perRequest<number>();

function report({ request, context }: LoaderFunctionArgs) {
  calls.set(context, (calls.get(context) ?? 0) + 1);
  return json({
    call: calls.get(context),
    query: new URL(request.url).search,
    isData: isDataRequest(request),
    origin: request.headers.get(ORIGIN_HEADER),
  });
}

const MEGABYTE = Buffer.alloc(1024 * 1024);
const downloads: Record<string, { megabytes: number; hasEnded: boolean }> = {};

async function* megabytes(name: string) {
  const progress = (downloads[name] = { megabytes: 0, hasEnded: false });
  try {
    for (; progress.megabytes < 100; progress.megabytes += 1) yield await nextTurn(MEGABYTE);
  } finally {
    progress.hasEnded = true;
  }
}

function download(chunks: AsyncIterable<Buffer>): Response {
  return new Response(
    createReadableStreamFromReadable(Readable.from(chunks, { objectMode: false })),
  );
}

const build = smallBuild(
  (
    _request,
    status,
    _headers,
    { routeModules, staticHandlerContext: { loaderData, actionData } },
  ) =>
    json(
      { loaders: loaderData, action: actionData?.page, known: Object.keys(routeModules) },
      status,
    ),
  {
    root: { default: () => null, loader: report },
    page: { default: () => null, loader: report, action: report },
    crash: { loader: () => Promise.reject(new Error("A bug")) },
    paced: { loader: ({ request }) => download(pacedTo(request, megabytes("paced"))) },
    unpaced: { loader: () => download(megabytes("unpaced")) },
    downloads: { loader: () => json(downloads) },
  },
);

export const { entry, routes, assets, future, publicPath, assetsBuildDirectory } = build;

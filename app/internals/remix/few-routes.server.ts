/**
 * For each request, Remix flattens, ranks and compiles the whole route table twice. So a request
 * goes to a handler that knows only the routes which its path could match.
 */
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { createRequestHandler } from "@remix-run/express";
import type { ServerBuild } from "@remix-run/node";

type Routes = ServerBuild["routes"];
type Handler = (request: IncomingMessage, response: ServerResponse, next: () => void) => unknown;

export interface ExpressApp extends RequestListener {
  _router: { stack: { handle: Handler; route?: { path: string } }[] };
}

/** Any other path has an escape, or an empty or dotted segment, and is left to the whole table. */
const PLAIN_PATH = /^(\/[\w-][\w.-]*)*\/?$/;

function segmentsOf(path: string): string[] {
  return path.toLowerCase().split("/").filter(Boolean);
}

function patternOf(routes: Routes, id: string | undefined): string {
  const route = id === undefined ? undefined : routes[id];
  return route ? `${patternOf(routes, route.parentId)}/${route.path ?? ""}` : "";
}

/** A route's segments up to its first parameter, splat or optional one. */
function fixedStartOf(routes: Routes, id: string): string[] {
  const segments = segmentsOf(patternOf(routes, id));
  const firstOpen = segments.findIndex((segment) => /[:*?]/.test(segment));
  return firstOpen < 0 ? segments : segments.slice(0, firstOpen);
}

/** Finds the ids of all routes that could match a path. A route's parents are always among them. */
export function candidatesIn(routes: Routes): (path: string) => string[] {
  const ids = Object.keys(routes);
  const starts = ids.map((id) => ({ id, start: fixedStartOf(routes, id) }));
  return (path) => {
    if (!PLAIN_PATH.test(path)) return ids;
    const segments = segmentsOf(path);
    return starts
      .filter(({ start }) => start.every((segment, index) => segment === segments[index]))
      .map(({ id }) => id);
  };
}

/** Replaces the last step of remix-serve's Express app, in which it hands a request to Remix. */
export function answerFromFewRoutes(app: RequestListener, build: ServerBuild): void {
  const lastStep = (app as ExpressApp)._router.stack.at(-1);
  if (lastStep?.route?.path !== "*") throw new Error("remix-serve no longer ends with Remix.");
  const candidatesFor = candidatesIn(build.routes);
  // There are no more sets of candidates than there are routes.
  const handlers = new Map<string, Handler>();

  function handlerFor(ids: string[]): Handler {
    const key = ids.join();
    const known = handlers.get(key);
    if (known) return known;
    const routes = Object.entries(build.routes).filter(([id]) => ids.includes(id));
    const handler = createRequestHandler({
      build: { ...build, routes: Object.fromEntries(routes) },
    });
    handlers.set(key, handler);
    return handler;
  }

  lastStep.handle = (request, response, next) => {
    const [path = ""] = (request.url ?? "").split("?");
    return handlerFor(candidatesFor(path))(request, response, next);
  };
}

import type { RequestListener } from "node:http";
import type { ExpressApp } from "./few-routes.server";

/** Every static file has an extension, so a path with no dot and no escape names none. */
const PAGE_PATH = /^[^.%?]*(\?|$)/;

/** remix-serve looks for each request's path in two folders before it asks Remix. */
export function skipFilesForPages(app: RequestListener): void {
  for (const step of (app as ExpressApp)._router.stack) {
    const { handle } = step;
    if (handle.name !== "serveStatic") continue;
    step.handle = (request, response, next) =>
      PAGE_PATH.test(request.url ?? "") ? next() : handle(request, response, next);
  }
}

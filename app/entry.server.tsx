import type { EntryContext, HandleErrorFunction } from "@remix-run/node";
import { isRouteErrorResponse, RemixServer } from "@remix-run/react";
import { renderToString } from "react-dom/server";
import { withMatchedRoutes } from "./internals/remix/matched-routes";
import { withShortManifest } from "./internals/remix/short-manifest";
import { log } from "./platform/log.server";
import { RETRY_AFTER_SECONDS } from "./web/request/refusals.server";
import { clearToast } from "./web/request/toast.server";
import { boot } from "./web/server/boot.server";
import { compressedPage } from "./web/server/compression.server";
import { offerToCache } from "./web/server/page-cache.server";
import { contentSecurityPolicy } from "./web/server/security-headers.server";
import { publicMeta } from "./web/shared/meta";
import { PANEL_ROUTE } from "./web/shared/panel-route";

await boot();

/** The pages that search engines may list are the ones that read the same for every visitor. */
function isMarketingPage({ routeModules, staticHandlerContext }: EntryContext): boolean {
  const routeId = staticHandlerContext.matches.at(-1)?.route.id ?? "";
  return routeModules[routeId]?.meta === publicMeta;
}

export default async function handleRequest(
  request: Request,
  status: number,
  headers: Headers,
  context: EntryContext,
): Promise<Response> {
  // The dev server has only the full manifest.
  const listed = import.meta.env.PROD ? withShortManifest(context, PANEL_ROUTE.path) : context;
  const page = <RemixServer context={withMatchedRoutes(listed)} url={request.url} />;
  const html = `<!DOCTYPE html>${renderToString(page)}`;
  headers.set("Content-Type", "text/html; charset=utf-8");
  headers.set("Cache-Control", "no-store");
  // The dev server injects scripts and styles of its own.
  if (import.meta.env.PROD) headers.set("Content-Security-Policy", contentSecurityPolicy(html));
  if (status === 503 || status === 429) headers.set("Retry-After", RETRY_AFTER_SECONDS);
  if (context.staticHandlerContext.loaderData.root?.toast) await clearToast(headers);
  if (import.meta.env.PROD && status === 200 && isMarketingPage(context)) {
    offerToCache(request, html, headers);
  }
  return new Response(compressedPage(request, html, headers), { status, headers });
}

export const handleError: HandleErrorFunction = (error, { request }) => {
  // Remix's own 404s and 405s are the visitor's mistake, and their messages hold whole URLs.
  if (request.signal.aborted || isRouteErrorResponse(error)) return;
  log.error({ err: error, path: new URL(request.url).pathname }, "request failed");
};

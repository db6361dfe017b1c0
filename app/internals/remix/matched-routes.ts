import type { EntryContext } from "@remix-run/node";

/** Remix builds and ranks a router for each page that it renders, so it is given few routes. */
export function withMatchedRoutes(context: EntryContext): EntryContext {
  const matched = context.staticHandlerContext.matches.map(({ route }) => route.id);
  const routes = Object.entries(context.manifest.routes).filter(([id]) => matched.includes(id));
  return { ...context, manifest: { ...context.manifest, routes: Object.fromEntries(routes) } };
}

/** The router that Remix keeps on `window`, whose routes it reads anew for each navigation. */
import type { ActionFunction, LoaderFunction } from "react-router";

export type Router = typeof window.__remixRouter;
type Route = Router["routes"][number];

interface RouteWrappers {
  loader: (routeId: string, load: LoaderFunction) => LoaderFunction;
  action: (routeId: string, act: ActionFunction) => ActionFunction;
  /** Whether to import a route's scripts now. If not, the next visit to the route asks again. */
  mayImport: (scripts: string[]) => Promise<boolean>;
}

export function browserRouter(): Router {
  return window.__remixRouter;
}

/** Adds a route that has only a loader, unless the manifest has one of that id. */
export function addMissingRoute(route: { id: string; path: string; loader: LoaderFunction }): void {
  if (!window.__remixManifest.routes[route.id]) browserRouter().patchRoutes(null, [route]);
}

function wrapImport(
  route: Route,
  importRoute: NonNullable<Route["lazy"]>,
  { mayImport }: RouteWrappers,
): Route["lazy"] {
  return async function importIfAllowed() {
    const { module = "", imports = [] } = window.__remixManifest.routes[route.id] ?? {};
    if (await mayImport([module, ...imports])) return importRoute();
    // The router is about to take the route for loaded.
    setTimeout(() => (route.lazy = importIfAllowed));
    return { hasErrorBoundary: false };
  };
}

export function wrapRoutes(wrap: RouteWrappers, routes = browserRouter().routes): void {
  for (const route of routes) {
    if (typeof route.loader === "function") route.loader = wrap.loader(route.id, route.loader);
    if (typeof route.action === "function") route.action = wrap.action(route.id, route.action);
    if (route.lazy) route.lazy = wrapImport(route, route.lazy, wrap);
    wrapRoutes(wrap, route.children ?? []);
  }
}

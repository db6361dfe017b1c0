/**
 * Every page loads Remix's manifest, which lists every route. Pages outside one large branch of
 * the routes get a second manifest without it, so that they do not grow as the branch does.
 */
import type { EntryContext } from "@remix-run/node";
import { matchRoutes } from "react-router";

type Manifest = EntryContext["manifest"];

const ASSIGNMENT = "window.__remixManifest=";

export function shortManifestName(name: string): string {
  return name.replace(/manifest-(\w+\.js)$/, "short-manifest-$1");
}

/** Turns the script of the full manifest into one without the route `branchId` and its children. */
export function withoutBranch(script: string, branchId: string): string {
  if (!script.startsWith(ASSIGNMENT)) throw new Error("Remix's manifest has changed its form.");
  const manifest = JSON.parse(script.slice(ASSIGNMENT.length).replace(/;\s*$/, "")) as Manifest;

  function isInBranch(id: string | undefined): boolean {
    return id !== undefined && (id === branchId || isInBranch(manifest.routes[id]?.parentId));
  }

  const kept = Object.entries(manifest.routes).filter(([id]) => !isInBranch(id));
  const url = shortManifestName(manifest.url);
  return `${ASSIGNMENT}${JSON.stringify({ ...manifest, url, routes: Object.fromEntries(kept) })};`;
}

/** Points a page at the short manifest, unless its address is within the branch's `path`. */
export function withShortManifest(context: EntryContext, path: string): EntryContext {
  const { pathname } = context.staticHandlerContext.location;
  if (matchRoutes([{ path }], pathname)) return context;
  const url = shortManifestName(context.manifest.url);
  return { ...context, manifest: { ...context.manifest, url } };
}

import fs from "node:fs";
import path from "node:path";
import type { Access } from "~/web/request/gate.server";

export interface Handler {
  routeId: string;
  method: "GET" | "POST";
  /** With a made-up value for each dynamic segment. */
  path: string;
  /** Undefined if the handler is not wrapped in `guard`. */
  access: Access | undefined;
}

export interface RouteEntry {
  id: string;
  parentId?: string;
  path?: string;
  index?: boolean;
  hasLoader: boolean;
  hasAction: boolean;
}

/** The route manifest that the production build gives the browser. */
export function routeManifest(checkout = "."): Record<string, RouteEntry> {
  const folder = path.join(checkout, "build/client/assets");
  const file = fs.readdirSync(folder).find((name) => name.startsWith("manifest-"))!;
  const script = fs.readFileSync(path.join(folder, file), "utf8");
  return JSON.parse(script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1)).routes;
}

export function patternOf(route: RouteEntry, routes: Record<string, RouteEntry>): string {
  const parent = route.parentId ? patternOf(routes[route.parentId]!, routes) : "";
  return `${parent}/${route.path ?? ""}`.replace(/\/+/g, "/").replace(/(.)\/$/, "$1");
}

export function importRoute(routeId: string) {
  const files = [".tsx", ".ts"].map((extension) => path.resolve(`app/${routeId}${extension}`));
  return import(files.find((file) => fs.existsSync(file))!);
}

/** Every loader and action in the manifest, except the root loader. */
export async function allHandlers(): Promise<Handler[]> {
  const routes = routeManifest();
  const handlers: Handler[] = [];
  for (const route of Object.values(routes).filter(({ id }) => id !== "root")) {
    const module = await importRoute(route.id);
    const address = patternOf(route, routes).replace(/:\w+\??|\*/g, "made-up");
    for (const [name, method] of [
      ["loader", "GET"],
      ["action", "POST"],
    ] as const) {
      if (!module[name]) continue;
      const routePath = route.index ? `${address}?index` : address;
      handlers.push({ routeId: route.id, method, path: routePath, access: module[name].access });
    }
  }
  return handlers;
}

import type { ServerBuild } from "@remix-run/node";
import remixConfig from "../../remix.config.js";

type RouteModule = Partial<ServerBuild["routes"][string]["module"]>;

/** A server build as Remix's compiler writes it. Each route but `root` has its id for a path. */
export function smallBuild(
  render: ServerBuild["entry"]["module"]["default"],
  modules: Record<string, RouteModule>,
): ServerBuild {
  const routes = Object.entries(modules).map(([id, module]) => ({
    id,
    ...(id === "root" ? { path: "" } : { path: id, parentId: "root" }),
    module,
  }));
  const assets = routes.map(({ module, ...route }) => ({
    ...route,
    module: `/assets/${route.id}.js`,
    hasLoader: Boolean(module.loader),
    hasAction: Boolean(module.action),
  }));
  const byId = (list: { id: string }[]) => Object.fromEntries(list.map((each) => [each.id, each]));
  return {
    entry: { module: { default: render, handleError() {} } },
    routes: byId(routes),
    assets: {
      entry: { module: "/assets/entry.js", imports: [] },
      routes: byId(assets),
      url: "/assets/manifest.js",
      version: "1",
    },
    future: remixConfig.future,
    publicPath: "/",
    assetsBuildDirectory: "public",
  } as ServerBuild;
}

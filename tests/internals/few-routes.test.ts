import type { ServerBuild } from "@remix-run/node";
import { matchRoutes, type RouteObject } from "react-router";
import { expect, test } from "vitest";
import { candidatesIn } from "~/internals/remix/few-routes.server";
import { patternOf, routeManifest } from "../support/routes";

const routes = routeManifest();
const candidatesFor = candidatesIn(routes as unknown as ServerBuild["routes"]);

function treeOf(ids: string[], parentId?: string): RouteObject[] {
  return ids
    .filter((id) => routes[id]!.parentId === parentId)
    .map((id) => ({ ...routes[id], children: treeOf(ids, id) }) as RouteObject);
}

const wholeTree = treeOf(Object.keys(routes));
const matchedIds = (tree: RouteObject[], path: string) =>
  matchRoutes(tree, path)?.map(({ route }) => route.id);

test("each of the site's addresses matches the same among its candidates as among all routes", () => {
  const paths = Object.values(routes).flatMap((route) => {
    const pattern = patternOf(route, routes);
    const path = pattern.replace(/:\w+\??|\*/g, "new");
    return [path, `${path.toUpperCase()}/`, `${path}/more`, pattern.replace(/\/:\w+\?/g, "")];
  });
  for (const path of new Set(paths)) {
    expect(matchedIds(treeOf(candidatesFor(path)), path), path).toEqual(
      matchedIds(wholeTree, path),
    );
  }
  expect(candidatesFor("/consultant").length).toBeLessThan(10);
});

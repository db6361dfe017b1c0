import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { PARAMETERS_READ, withoutIdleQuery } from "~/web/server/page-query.server";
import { freshDatabase } from "../support/domain";
import { PUBLIC_PATHS } from "../support/public-paths";
import { importRoute } from "../support/routes";

function routeOf(path: string): string {
  const name = `_site${path.replaceAll("/", ".")}`.replace(/\.$/, "");
  const candidates = [`${name}._index`, name, "_site.services.$slug"];
  return `routes/${candidates.find((file) => fs.existsSync(`app/routes/${file}.tsx`))}`;
}

test("the page cache knows every parameter that a marketing page looks for", async () => {
  await freshDatabase();
  for (const path of PUBLIC_PATHS) {
    const routes = await Promise.all(["root", "routes/_site", routeOf(path)].map(importRoute));
    const request = new Request(`http://localhost${path}`);
    const params = { slug: path.split("/")[2] };
    const readers = (["get", "getAll", "has"] as const).map((method) =>
      vi.spyOn(URLSearchParams.prototype, method),
    );
    for (const { loader } of routes) await loader?.({ request, params, context: {} });
    const names = readers.flatMap((reader) => reader.mock.calls.map(([name]) => name));
    vi.restoreAllMocks();

    const unlisted = names.filter((name) => !PARAMETERS_READ[path]?.includes(name));
    expect(unlisted, path).toEqual([]);
    if (path === "/contact") expect(names).toContain("service");
  }
});

test("only a marketing page loses its query, and only one that means nothing to it", () => {
  expect(withoutIdleQuery("/about?utm_source=x&service=logo-design")).toBe("/about");
  const kept = ["/contact?service=", "/about?redirectTo=%2Fconsult", "/?_data=root", "/login?a=b"];
  expect(kept.map(withoutIdleQuery)).toEqual(kept);
});

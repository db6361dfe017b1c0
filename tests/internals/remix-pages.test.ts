import fs from "node:fs";
import { createRequestHandler, type EntryContext, json } from "@remix-run/node";
import { Links, Outlet, RemixServer, Scripts, ScrollRestoration } from "@remix-run/react";
import { createElement as h, Fragment } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";
import { remixScriptsIn } from "~/internals/remix/inline-scripts";
import { withMatchedRoutes } from "~/internals/remix/matched-routes";
import { remixModes } from "~/internals/remix/modes";
import { useRouterState } from "~/internals/remix/router-state";
import { smallBuild } from "./small-build";

const OWN_SCRIPT = "ours()";

function Root() {
  const own = h("script", null, OWN_SCRIPT);
  return h(Fragment, null, h(Links), h(Outlet), own, h(ScrollRestoration), h(Scripts));
}

async function render(prepare = (context: EntryContext) => context): Promise<string> {
  const build = smallBuild(
    ({ url }, status, _headers, context) =>
      new Response(renderToString(h(RemixServer, { context: prepare(context), url })), { status }),
    {
      root: { default: Root },
      page: { default: () => "The page", loader: () => json("Its data") },
      other: { default: () => "Another page" },
    },
  );
  const response = await createRequestHandler(build)(new Request("http://localhost/page"));
  expect(response.status).toBe(200);
  return response.text();
}

test("Remix ends a page with as many inline scripts as are counted", async () => {
  const html = await render();
  const all = [...html.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].map(([, code]) => code);
  expect(all).toEqual([OWN_SCRIPT, ...remixScriptsIn(html)]);
});

test("a page is the same when Remix is given only the routes that matched", async () => {
  const html = await render((context) => {
    const trimmed = withMatchedRoutes(context);
    expect(Object.keys(trimmed.manifest.routes)).toEqual(["root", "page"]);
    return trimmed;
  });
  expect(html).toContain("The page");
  expect(html).toBe(await render());
});

test("the root can read another route's action result and error", async () => {
  let seen: ReturnType<typeof useRouterState> = null;
  function Reader() {
    seen = useRouterState();
    return null;
  }
  const build = smallBuild(
    ({ url }, _status, _headers, context) =>
      new Response(renderToString(h(RemixServer, { context, url }))),
    {
      root: { default: Reader },
      page: {
        default: () => null,
        ErrorBoundary: () => null,
        action: () => json("Its result"),
        loader: () => Promise.reject(json("Its refusal", 403)),
      },
    },
  );
  await createRequestHandler(build)(new Request("http://localhost/page", { method: "POST" }));
  expect(seen).toMatchObject({
    actionData: { page: "Its result" },
    errors: { page: { data: "Its refusal" } },
  });
});

test.each(Object.keys(remixModes({})))("Remix's browser code reads a mode as %s", (expression) => {
  const code = fs.readFileSync("node_modules/@remix-run/react/dist/esm/browser.js", "utf8");
  expect(code).toContain(expression);
});

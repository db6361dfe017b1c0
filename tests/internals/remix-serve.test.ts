/** The real remix-serve, running `probe-build.ts`. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { fetchData } from "@remix-run/react/dist/data.js";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { DATA_PARAMETER } from "~/internals/remix/data-request.server";
import { isUnanswered } from "~/internals/remix/unanswered";
import { freePort } from "../../sandbox/site/server";
import { waitFor } from "../../sandbox/site/wait";

const UNTOUCHED = { "X-Untouched": "yes" };

let server: ChildProcess;
let url: string;
let log = "";
let firstAnswer: Response;

beforeAll(async () => {
  const PORT = String(await freePort());
  url = `http://127.0.0.1:${PORT}`;
  server = spawn(process.execPath, ["--import=tsx", "tests/internals/probe-server.ts"], {
    env: { PATH: process.env.PATH, NODE_ENV: "production", HOST: "127.0.0.1", PORT },
    stdio: ["ignore", "pipe", "inherit"],
  });
  server.stdout!.on("data", (chunk) => (log += chunk));
  firstAnswer = await waitFor("remix-serve to start", () => {
    if (server.exitCode !== null) throw new Error("remix-serve exited.");
    return fetch(`${url}/favicon.svg`).catch(() => null);
  });
});
afterAll(() => void server.kill("SIGKILL"));

const get = async (path: string) => (await fetch(url + path)).json();
const post = (path: string, headers = {}) => fetch(url + path, { method: "POST", headers });

/** Through the code that Remix runs in the browser. */
function askAsScript(path: string, routeId: string, init?: RequestInit) {
  vi.stubGlobal("window", {});
  onTestFinished(() => void vi.unstubAllGlobals());
  return fetchData(new Request(url + path, init), routeId);
}

test("the command serves the build that it is given", async () => {
  expect(await get("/page")).toHaveProperty("loaders.page");
});

test("every request is intercepted, from the first, and no other listener hears it", async () => {
  expect(firstAnswer.status).toBe(200);
  expect(firstAnswer.headers.get("X-Intercepted")).toBe("with 0 beside");
  expect((await fetch(`${url}/page`)).headers.get("X-Intercepted")).toBe("with 0 beside");
});

test("Remix is given only the routes that a plain path could match", async () => {
  expect((await get("/PAGE/?x=/crash")).known).toEqual(["root", "page"]);
  const escaped = await get("/%70age");
  expect(escaped.known).toContain("crash");
  expect(escaped).toHaveProperty("loaders.page");
});

test("only a path with a dot or an escape is looked for among the static files", async () => {
  const statusOf = async (path: string) => (await fetch(url + path, { redirect: "manual" })).status;
  expect(await statusOf("/art/home.svg?v=1")).toBe(200);
  // The handler of files answers a folder's name with a redirect.
  expect(await statusOf("/%61rt")).toBe(301);
  expect(await statusOf("/art?v=1.2")).toBe(404);
});

test("the access log prints `originalUrl` as it is when the request ends", async () => {
  await fetch(`${url}/page?token=hidden`);
  await fetch(`${url}/page?token=shown`, { headers: UNTOUCHED });
  await waitFor("the log", () => log.includes("token=shown"));
  expect(log).not.toContain("token=hidden");
});

test("Remix's own check of a post reads `Origin`, and passes one that has none", async () => {
  const foreign = { Origin: "https://other.example" };
  expect((await post("/page", { ...foreign, ...UNTOUCHED })).status).toBe(500);
  expect((await (await post("/page", foreign)).json()).action.origin).toBe(foreign.Origin);
});

test("a page's script asks with the data parameter, which the action does not see", async () => {
  const asked = await askAsScript("/page?kept=1", "page", {
    method: "POST",
    body: new URLSearchParams(),
  });
  expect(await (asked as Response).json()).toMatchObject({ isData: true, query: "?kept=1" });
  expect(await get(`/page?${DATA_PARAMETER}=page`)).toMatchObject({ isData: true });
  expect((await (await post("/page")).json()).action.isData).toBe(false);
});

test("a request's action and loaders share one context, and the next request has another", async () => {
  for (let round = 0; round < 2; round += 1) {
    const { action, loaders } = await (await post("/page")).json();
    expect([action.call, loaders.root.call, loaders.page.call].sort()).toEqual([1, 2, 3]);
  }
});

test("the browser can tell a crash from a proxy's own page", async () => {
  const crash = (await askAsScript("/crash", "crash")) as Error;
  const proxyPage = (await askAsScript("/proxy-page", "page")) as Error;

  expect([crash, proxyPage]).toEqual([expect.any(Error), expect.any(Error)]);
  expect([crash, proxyPage].map(isUnanswered)).toEqual([false, true]);
});

test("Remix writes a download without waiting for its reader, unless it is paced", async () => {
  const readers = [];
  for (const path of ["/paced", "/unpaced"]) {
    readers.push(http.get(url + path));
    await once(readers.at(-1)!, "response");
  }
  await waitFor("the unpaced download", async () => (await get("/downloads")).unpaced.hasEnded);
  expect((await get("/downloads")).paced.hasEnded).toBe(false);

  for (const reader of readers) reader.destroy();
  await waitFor("the paced download", async () => (await get("/downloads")).paced.hasEnded);
  expect((await get("/downloads")).paced.megabytes).toBeLessThan(50);
});

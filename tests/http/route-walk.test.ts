import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { User } from "~/platform/db/client.server";
import { withQuery } from "~/web/shared/urls";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { waitFor } from "../../sandbox/site/wait";
import { allHandlers, type Handler } from "../support/routes";

const handlers = await allHandlers();
const needing = (...levels: string[]) => handlers.filter(({ access }) => levels.includes(access!));

let site: Site;
let client: User;
let admin: User;

beforeAll(async () => {
  site = await startSite();
  [client, admin] = [await makeClient(), await makeAdmin()];
});
afterAll(() => site.close());

/** Calls each handler as a document and as a data request, and checks every answer. */
async function walk(
  who: HttpClient,
  chosen: Handler[],
  check: (answer: { status: number; location: string | null }, label: string) => void,
  headers: Record<string, string> = {},
): Promise<void> {
  expect(chosen.length).toBeGreaterThan(0);
  for (const { routeId, method, path } of chosen) {
    for (const address of [path, withQuery(path, { _data: routeId })]) {
      const body = method === "POST" ? new URLSearchParams() : undefined;
      const response = await who.fetch(address, { method, body, headers });
      await response.body?.cancel();
      const location = response.headers.get("Location") ?? response.headers.get("X-Remix-Redirect");
      check({ status: response.status, location }, `${method} ${address}`);
    }
  }
}

const hasStatus = (expected: number) => (answer: { status: number }, label: string) =>
  expect.soft(answer.status, label).toBe(expected);

test("every loader and action declares its access", () => {
  expect(handlers.filter(({ access }) => !access)).toEqual([]);
});

test("the private areas declare nothing weaker than their own level", () => {
  const within = (area: RegExp) => handlers.filter(({ path }) => area.test(path));
  expect(within(/^\/admin(?!\/login)/).filter(({ access }) => access !== "admin")).toEqual([]);
  expect(within(/^\/consultant/).filter(({ access }) => access !== "user")).toEqual([]);
});

test("a visitor gets into neither the portal nor the admin panel", async () => {
  const visitor = new HttpClient(site);
  await walk(visitor, needing("user"), hasStatus(401));
  await walk(visitor, needing("admin"), ({ location }, label) =>
    expect.soft(location, label).toMatch(/^\/admin\/login/),
  );
});

test("a client is denied the admin panel", async () => {
  await walk(await HttpClient.signedIn(site, client), needing("admin"), hasStatus(403));
});

test("every form refuses a post from another site", async () => {
  const forms = needing("public", "open", "user", "admin").filter(
    ({ method }) => method === "POST",
  );
  const headers = { Origin: "https://elsewhere.example" };
  await walk(await HttpClient.signedIn(site, admin), forms, hasStatus(403), headers);
});

test("made-up ids and empty forms never crash a route", async () => {
  const chosen = handlers.filter(({ path }) => path !== "/logout");
  for (const user of [client, admin]) {
    await walk(await HttpClient.signedIn(site, user), chosen, ({ status }, label) =>
      expect.soft(status, label).not.toBe(500),
    );
  }
});

describe("in maintenance mode", () => {
  let signedIn: HttpClient;

  beforeAll(async () => {
    signedIn = await HttpClient.signedIn(site, client);
    await configure("maintenance", { enabled: true });
    await waitFor("maintenance", async () => (await signedIn.fetch("/login")).status === 503);
  });

  test("everything is closed to visitors and clients", async () => {
    for (const who of [new HttpClient(site), signedIn]) {
      await walk(who, needing("public", "user", "admin"), hasStatus(503));
    }
  });

  test("the ways in for admins, webhooks and health checks stay open", async () => {
    const open = needing("open", "webhook");
    expect(open.map(({ path }) => path)).toEqual(
      expect.arrayContaining(["/admin/login", "/login/two-factor", "/webhooks/stripe", "/healthz"]),
    );
    await walk(new HttpClient(site), open, ({ status }, label) =>
      expect.soft(status, label).not.toBe(503),
    );
  });

  test("an admin can open every page", async () => {
    const pages = handlers.filter(({ method }) => method === "GET");
    await walk(await HttpClient.signedIn(site, admin), pages, ({ status }, label) =>
      expect.soft([401, 403, 500, 503], label).not.toContain(status),
    );
  });
});

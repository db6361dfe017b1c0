import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Permission, reachOf } from "~/domain/access/permissions";
import type { User } from "~/platform/db/client.server";
import { withQuery } from "~/web/shared/urls";
import { configure, makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { allHandlers, type Handler } from "../support/routes";

const handlers = await allHandlers();
const sideOf = ({ access }: Handler) => access!.split(":")[0]!;
const needing = (...sides: string[]) =>
  handlers.filter((handler) => sides.includes(sideOf(handler)));

let site: Site;
let client: User;
let admin: User;

beforeAll(async () => {
  site = await startSite();
  [client, admin] = [await makeClient(), await makeAdmin()];
});
afterAll(() => site.close());

async function ask(
  who: HttpClient,
  { method }: Handler,
  address: string,
  headers: Record<string, string> = {},
): Promise<Response> {
  const body = method === "POST" ? new URLSearchParams() : undefined;
  const response = await who.fetch(address, { method, body, headers });
  await response.body?.cancel();
  return response;
}

/** Calls each handler as a document and as a data request, and checks every answer. */
async function walk(
  who: HttpClient,
  chosen: Handler[],
  check: (answer: { status: number; location: string | null }, label: string) => void,
  headers: Record<string, string> = {},
): Promise<void> {
  expect(chosen.length).toBeGreaterThan(0);
  for (const handler of chosen) {
    const { routeId, method, path } = handler;
    for (const address of [path, withQuery(path, { _data: routeId })]) {
      const response = await ask(who, handler, address, headers);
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
  expect(within(/^\/admin(?!\/login)/).filter((handler) => sideOf(handler) !== "staff")).toEqual(
    [],
  );
  expect(
    within(/^\/consultant/).filter((handler) => !["user", "either"].includes(sideOf(handler))),
  ).toEqual([]);
  // Only the frames, and a person's own account, ask for no permission.
  const frames = within(/^\/(admin(?!\/login)|consultant)/).filter(
    ({ access }) => !access!.includes(":"),
  );
  expect(new Set(frames.map(({ path }) => path))).toEqual(
    new Set([
      "/admin",
      "/consultant",
      "/consultant/settings",
      "/consultant/settings/data",
      "/consultant/settings/two-factor",
    ]),
  );
});

test("a visitor gets into neither the portal nor the admin panel", async () => {
  const visitor = new HttpClient(site);
  await walk(visitor, needing("user", "either"), hasStatus(401));
  await walk(visitor, needing("staff"), ({ location }, label) =>
    expect.soft(location, label).toMatch(/^\/admin\/login/),
  );
});

test("a client is denied the admin panel", async () => {
  await walk(await HttpClient.signedIn(site, client), needing("staff"), hasStatus(403));
});

describe.each([
  ["manager", null],
  ["member", null],
  ["billing", null],
  ["member", "owner"],
  ["member", "consultant"],
  ["member", "bookkeeper"],
] as const)("a %s whose staff role is %s", (clientRole, staffRole) => {
  function isAllowed({ access }: Handler): boolean {
    const [side, permission] = access!.split(":") as [string, Permission?];
    const roles = { user: [clientRole], staff: [staffRole], either: [clientRole, staffRole] }[
      side
    ]!;
    return roles.some((role) => role && (!permission || reachOf(role, permission)));
  }

  test("passes just the gates that the table of permissions gives them", async () => {
    const who = await HttpClient.signedIn(
      site,
      await makeColleague(client, clientRole, { staffRole }),
    );
    // Staff meet the portal as any member does, and a client's role plays no part in the panel.
    const chosen = needing("either", staffRole ? "staff" : "user");
    for (const handler of chosen) {
      const { status } = await ask(
        who,
        handler,
        withQuery(handler.path, { _data: handler.routeId }),
      );
      const label = `${handler.method} ${handler.path}`;
      if (isAllowed(handler)) expect.soft([401, 403, 500], label).not.toContain(status);
      else expect.soft(status, label).toBe(403);
    }
  });
});

test("every form refuses a post from another site", async () => {
  const forms = needing("public", "open", "user", "either", "staff").filter(
    ({ method }) => method === "POST",
  );
  const headers = { Origin: "https://elsewhere.example" };
  await walk(await HttpClient.signedIn(site, admin), forms, hasStatus(403), headers);
});

test.each(["client", "admin"] as const)(
  "a %s's made-up ids and empty forms never crash a route",
  async (who) => {
    const chosen = handlers.filter(({ path }) => path !== "/logout");
    await walk(
      await HttpClient.signedIn(site, { client, admin }[who]),
      chosen,
      ({ status }, label) => expect.soft(status, label).not.toBe(500),
    );
  },
);

describe("in maintenance mode", () => {
  let signedIn: HttpClient;

  beforeAll(async () => {
    signedIn = await HttpClient.signedIn(site, client);
    await configure("maintenance", { enabled: true });
  });

  test("everything is closed to visitors and clients", async () => {
    for (const who of [new HttpClient(site), signedIn]) {
      await walk(who, needing("public", "user", "either", "staff"), hasStatus(503));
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

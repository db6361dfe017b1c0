/** Every route under bad input and in maintenance. Its access is walked in `tests/http`. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { User } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { handlers, hasStatus, needing, walk } from "../support/route-walk";

let site: Site;
let client: User;
let admin: User;

beforeAll(async () => {
  site = await startSite();
  [client, admin] = [await makeClient(), await makeAdmin()];
});
afterAll(() => site.close());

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

import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Permission, reachOf } from "~/domain/access/permissions";
import type { User } from "~/platform/db/client.server";
import { withQuery } from "~/web/shared/urls";
import { makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { ask, handlers, hasStatus, needing, sideOf, walk } from "../support/route-walk";
import type { Handler } from "../support/routes";

let site: Site;
let client: User;
let admin: User;

beforeAll(async () => {
  site = await startSite();
  [client, admin] = [await makeClient(), await makeAdmin()];
});
afterAll(() => site.close());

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

import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { db, type User } from "~/platform/db/client.server";
import { makeAdmin } from "../../sandbox/samples/factories";
import { hourbank } from "../../sandbox/site/command";
import { HttpClient, NO_KEEP_ALIVE, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { apiAt, makeKey } from "../support/api";

const LEAD = { firstName: "Lena", lastName: "Ortiz", email: "lena@example.com" };
const JSON_TYPE = { "Content-Type": "application/json" };

let site: Site;
let owner: User;
let withKey: Awaited<ReturnType<typeof apiAt>>["withKey"];

beforeAll(async () => {
  site = await startSite();
  owner = await makeAdmin();
  ({ withKey } = await apiAt((path, init) =>
    fetch(site.url + path, { ...init, headers: { ...init?.headers, ...NO_KEEP_ALIVE } }),
  ));
});
afterAll(() => site.close());

test("the manual's commands lead from no key to logged work", async () => {
  const blocks = fs.readFileSync("docs/api.md", "utf8").matchAll(/```sh\n(.*?)```/gs);
  const commands = [...blocks].map(([, block]) => block).join("echo\n");
  const script = `set -e
    hourbank() { "${process.execPath}" scripts/hourbank.js "$@"; }
    ${commands.replace("http://localhost:3000", site.url)}`;
  const env = { PATH: process.env.PATH, NODE_ENV: "production", ...site.env };
  const { stdout } = await promisify(execFile)("sh", ["-c", script], { env });

  const [client, entry, list] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(entry).toMatchObject({
    clientId: client.id,
    staffId: owner.id,
    minutes: 90,
    unbilledMinutes: 90,
  });
  expect(list).toEqual({ data: [entry], next: null });
  const panel = await HttpClient.signedIn(site, owner);
  expect(await panel.read("/admin/time")).toContain("Set up the shop");
  expect(await panel.read("/admin/audit")).toMatch(/My script \(API key …\w{4}\)/);
  await site.mailTo("ada@example.com", /./);
});

test("the command prints nothing but an error for a role that is not one", async () => {
  const refused = await hourbank(["create-api-key", "Script", "--role", "manager"], site.env);
  expect(refused).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("bookkeeper"),
  });
});

test("an owner makes a key, sees it once, and revokes it", async () => {
  const panel = await HttpClient.signedIn(site, owner);
  const create = (name: string) =>
    panel.post("/admin/api-keys", { intent: "create", name, role: "consultant" });
  expect(await textOf(await create(" "))).toContain("Name is required");
  const made = await create("Zapier");
  const [key] = /hbk_\w+/.exec(await textOf(made))!;
  expect(made.headers.get("Cache-Control")).toBe("no-store");
  await withKey(key).get("/leads");
  expect(await (await panel.fetch("/admin/api-keys")).text()).not.toContain(key);

  const { id, lastUsedAt } = await db.apiKey.findFirstOrThrow({ where: { name: "Zapier" } });
  expect(lastUsedAt).not.toBeNull();
  expect(await panel.read(`/admin/api-keys?revoke=${id}`)).toContain("This cannot be undone");
  expect((await panel.post("/admin/api-keys", { intent: "revoke", id })).status).toBe(303);
  expect((await withKey(key).ask("GET", "/leads")).status).toBe(401);
});

test("an owner's cookie authorises nothing, and a key opens no page", async () => {
  const Cookie = (await HttpClient.signedIn(site, owner)).cookieHeader;
  const read = await withKey(null).ask("GET", "/clients", { headers: { Cookie } });
  expect([read.status, read.headers.get("WWW-Authenticate")]).toEqual([401, "Bearer"]);
  expect((await withKey(null).post("/leads", LEAD, { Cookie })).status).toBe(401);

  const headers = { Authorization: `Bearer ${await makeKey("owner")}` };
  const page = await new HttpClient(site).fetch("/admin/clients", { headers });
  expect(page.headers.get("Location")).toMatch(/^\/admin\/login/);
});

test("whatever is wrong with a request, the answer is a problem", async () => {
  const { ask } = withKey(await makeKey("owner"));
  const cases: [number, string, string, RequestInit?][] = [
    [404, "GET", "/api"],
    [404, "GET", "/api/v2/clients"],
    [404, "POST", "/boats"],
    [404, "GET", "/clients/made-up"],
    [404, "GET", "/tickets/made-up/replies"],
    [404, "POST", "/tickets/made-up/replies", { headers: JSON_TYPE, body: '{"message":"Hi"}' }],
    [400, "GET", "/clients/%E0%A4"],
    [400, "GET", "/clients?_data=root"],
    [405, "POST", "/payments"],
    [405, "DELETE", "/clients/made-up"],
    [405, "OPTIONS", "/clients"],
    [405, "PROPFIND", "/clients"],
    [405, "POST", "/openapi.json"],
    [415, "POST", "/leads", { body: new URLSearchParams(LEAD) }],
    [400, "POST", "/leads", { headers: JSON_TYPE, body: "{" }],
    [400, "POST", "/leads", { headers: JSON_TYPE }],
    [
      400,
      "POST",
      "/leads",
      {
        headers: JSON_TYPE,
        body: Buffer.from(JSON.stringify({ ...LEAD, company: "Café" }), "latin1"),
      },
    ],
    [
      400,
      "POST",
      "/leads",
      { headers: { ...JSON_TYPE, "Idempotency-Key": "x".repeat(256) }, body: JSON.stringify(LEAD) },
    ],
    [413, "POST", "/leads", { headers: JSON_TYPE, body: " ".repeat(1024 * 1024 + 1) }],
  ];
  for (const [status, method, path, init] of cases) {
    const answer = await ask(method, path, init);
    expect.soft(answer.status, `${method} ${path}`).toBe(status);
    if (status === 405) expect.soft(answer.headers.get("Allow")).toContain("GET");
  }
});

test("a repeat after the server was killed gets the first answer", async () => {
  const api = withKey(await makeKey("consultant"));
  const send = () => api.post("/leads", LEAD, { "Idempotency-Key": "lead-1" });
  const first = await send();
  await site.restart("SIGKILL");
  const repeat = await send();
  expect([repeat.status, repeat.body]).toEqual([201, first.body]);
  expect(await db.lead.count()).toBe(1);
});

test("too many requests, or wrong keys, are told when to come back, and hold up no other key", async () => {
  const [busy, quiet] = [await makeKey("owner"), await makeKey("owner")];
  for (const [key, allowed, usual] of [
    [busy, 300, 400],
    ["hbk_wrong", 20, 401],
  ] as const) {
    const headers = { Authorization: `Bearer ${key}` };
    for (let count = 0; count < allowed; count += 1) {
      const response = await fetch(`${site.url}/api/v1/leads?limit=0`, { headers });
      expect((await response.json()).status).toBe(usual);
    }
    const refused = await withKey(key).ask("GET", "/leads");
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("Retry-After"))).toSatisfy((wait) => wait >= 1 && wait <= 60);
  }
  await withKey(quiet).get("/leads");
});

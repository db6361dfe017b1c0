import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { attachmentsFolder, packageVersion } from "~/platform/paths.server";
import { makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { ticketWithFile } from "../../sandbox/samples/ticket-with-file";
import { hourbank } from "../../sandbox/site/command";
import { HttpClient } from "../../sandbox/site/http";
import { freePort } from "../../sandbox/site/server";
import { type Site, startSite } from "../../sandbox/site/site";

let site: Site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site.close());

test("--version and --help exit 0, and wrong usage exits 2", async () => {
  expect(await hourbank(["--version"])).toMatchObject({ code: 0, stdout: `${packageVersion()}\n` });
  const help = await hourbank(["--help"]);
  expect(help.code).toBe(0);
  expect(help.stdout).toMatch(/serve.*demo.*create-admin.*backup.*restore.*check/s);
  for (const args of [[], ["bakcup"], ["restore"], ["check", "--fast"]]) {
    expect(await hourbank(args)).toMatchObject({ code: 2, stdout: "" });
  }
});

test("a bad setting stops start-up with one line that names it", async () => {
  const base = { ...site.env, PORT: String(await freePort()) };
  const live = { STRIPE_SECRET_KEY: "sk_live_example", APP_URL: "https://agency.example.com" };
  const settings: [string, Record<string, string>][] = [
    ["PORT", { PORT: "eighty" }],
    ["PORT", { PORT: site.env.PORT! }],
    ["SMTP_URL", { SMTP_URL: "mail.example.com/hunter2" }],
    ["STRIPE_WEBHOOK_SECRET", { ...live, STRIPE_WEBHOOK_SECRET: "" }],
    ["APP_URL", { ...live, APP_URL: "http://agency.example.com" }],
    ["DATA_DIR", { DATA_DIR: path.join(site.env.DATA_DIR!, "hourbank.db") }],
  ];
  for (const [name, setting] of settings) {
    const { code, stdout, stderr } = await hourbank(["serve"], { ...base, ...setting });
    expect(code).toBe(1);
    expect(stdout + stderr).toMatch(new RegExp(`^Hourbank cannot start: ${name} .*\n$`));
    expect(stderr).not.toMatch(/hunter2|sk_live_example/);
  }
});

test("create-admin takes a password from standard input, or prints a link", async () => {
  const args = ["create-admin", " Owner@Example.com", "--password-stdin"];
  const weak = await hourbank(args, site.env, "abc\n");
  expect(weak).toMatchObject({ code: 1, stderr: expect.stringContaining("at least 6") });
  expect((await hourbank(args, site.env, `${PASSWORD}\r\n`)).code).toBe(0);
  const owner = await HttpClient.signedIn(site, { email: "owner@example.com" });
  expect((await owner.fetch("/admin/backups")).status).toBe(200);

  const { id: userId, email } = await makeAdmin();
  await db.twoFactor.create({ data: { userId, secret: "A", enabledAt: new Date() } });
  const { stdout } = await hourbank(["create-admin", email, "--reset-two-factor"], site.env);
  expect(await new HttpClient(site).read(stdout.trim().split("\n").at(-1)!)).toContain(email);
  expect(await db.twoFactor.count()).toBe(0);
});

test("backup works beside the server, and restore only where none runs", async () => {
  const file = path.join(site.env.DATA_DIR!, "copy.tar.gz");
  const backup = await hourbank(["backup", file], site.env);
  expect(backup).toMatchObject({ code: 0, stdout: `${file}\n` });
  expect(backup.stderr).toContain("Copying the database...");
  const overDatabase = await hourbank(["backup", `${site.env.DATA_DIR}/hourbank.db`], site.env);
  expect(overDatabase).toMatchObject({ code: 1, stderr: expect.stringContaining("not a backup") });

  const refused = await hourbank(["restore", file], site.env);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Stop it first") });
  const elsewhere = { DATA_DIR: path.join(site.env.DATA_DIR!, "another folder") };
  const empty = await hourbank(["check"], elsewhere);
  expect(empty).toMatchObject({ code: 1, stderr: expect.stringContaining("no database") });
  expect((await hourbank(["restore", file], elsewhere)).code).toBe(0);
  expect(await hourbank(["check"], elsewhere)).toMatchObject({ code: 0 });
});

test("check exits 1 and names what is wrong", async () => {
  await ticketWithFile(await makeClient(), Buffer.from("notes"));
  fs.rmSync(attachmentsFolder(), { recursive: true });
  await db.$executeRaw`DROP TRIGGER ledger_never_shrinks`;
  const { code, stdout } = await hourbank(["check"], site.env);
  expect(code).toBe(1);
  expect(stdout).toMatch(/ledger_never_shrinks is missing.*attachment .* is missing.*2 problems/s);
});

test("a backup opens only to the sign-in that has just given its password", async () => {
  const user = await makeAdmin();
  const [admin, other] = [
    await HttpClient.signedIn(site, user),
    await HttpClient.signedIn(site, user),
  ];
  const file = (await hourbank(["backup"], site.env)).stdout.trim();
  const page = `/admin/backups/${path.basename(file)}`;
  expect((await admin.post(page, { password: "wrong" })).status).toBe(400);
  expect((await admin.fetch(`${page}/file`)).status).toBe(403);

  expect((await admin.post(page, { password: PASSWORD })).status).toBe(303);
  const download = await admin.fetch(`${page}/file`);
  expect(download.headers.get("Cache-Control")).toBe("no-store");
  expect(Buffer.from(await download.arrayBuffer()).equals(fs.readFileSync(file))).toBe(true);
  expect((await other.fetch(`${page}/file`)).status).toBe(403);
  expect((await admin.post("/admin/backups/..%2Fhourbank.db", { password: PASSWORD })).status).toBe(
    404,
  );
});

import { afterAll, beforeAll, expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { turnOnTwoFactor } from "../../sandbox/samples/two-factor";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";

let site: Site;

beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

const statusOf = async (browser: HttpClient, path = "/consultant") =>
  (await browser.fetch(path)).status;

test("case 13: changing the password refuses the other browser's next request", async () => {
  const client = await makeClient();
  const here = await HttpClient.signedIn(site, client);
  const there = await HttpClient.signedIn(site, client);
  const newPassword = "half past ten";
  const change = { intent: "password", currentPassword: PASSWORD, newPassword };
  const send = (fields: object) => here.post("/consultant/settings", { ...change, ...fields });

  const mistyped = await send({ confirmPassword: "half past two" });
  expect(mistyped.status).toBe(400);
  const page = await mistyped.text();
  expect(page).toContain("New passwords do not match");
  expect(page).not.toMatch(/half past|quarter past/);
  const unproved = await send({ confirmPassword: newPassword, currentPassword: "a guess" });
  expect(await textOf(unproved)).toContain("That is not your current password");
  expect(await statusOf(there)).toBe(200);

  const accepted = { confirmPassword: newPassword, formKey: "first page" };
  expect((await send(accepted)).status).toBe(303);
  expect((await send(accepted)).status, "a repeat of the form").toBe(303);
  expect((await send({ ...accepted, formKey: "another page" })).status).toBe(400);
  expect([await statusOf(here), await statusOf(there)]).toEqual([200, 401]);
  await HttpClient.signedIn(site, client, newPassword);
});

test("a repeated sign-up is a sign-in like any other, and another form is a duplicate", async () => {
  const email = "repeat@example.com";
  const fields = { email, password: PASSWORD, firstName: "Test", lastName: "Repeat" };
  const signUp = (formKey = "first page") =>
    new HttpClient(site).post("/signup", { ...fields, formKey });
  const destination = async () => (await signUp()).headers.get("Location");

  expect([await destination(), await destination()]).toEqual(["/", "/"]);
  expect(await textOf(await signUp("another page"))).toContain("User already registered");

  const user = await db.user.update({ where: { email }, data: { emailVerifiedAt: new Date() } });
  await turnOnTwoFactor(user);
  expect(await destination()).toMatch(/^\/login\/two-factor/);
  await db.user.update({ where: { email }, data: { isDisabled: true } });
  expect(await textOf(await signUp())).toContain("This account is disabled");
});

test("case 13: each change that an admin makes applies to the user's next request", async () => {
  const client = await makeClient();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const browser = await HttpClient.signedIn(site, client);
  const apply = (intent: string) => admin.post("/admin/users", { intent, userId: client.id });

  await apply("make-admin");
  expect(await statusOf(browser, "/admin/users")).toBe(200);
  await apply("remove-admin");
  expect(await statusOf(browser, "/admin/users")).toBe(403);
  await apply("disable");
  expect(await statusOf(browser)).toBe(401);
  await expect(HttpClient.signedIn(site, client)).rejects.toThrow("400");
  await apply("enable");
  expect(await statusOf(browser)).toBe(401);

  const again = await HttpClient.signedIn(site, client);
  await admin.post(`/admin/users/${client.id}/delete`);
  expect(await statusOf(again)).toBe(401);
});

test("a user can revoke their own devices only, and signing out ends them all", async () => {
  const client = await makeClient();
  const lost = await HttpClient.signedIn(site, client);
  const { id: signInId } = await db.signIn.findFirstOrThrow({ where: { userId: client.id } });
  const [here, there] = [
    await HttpClient.signedIn(site, client),
    await HttpClient.signedIn(site, client),
  ];
  const stranger = await HttpClient.signedIn(site, await makeClient());

  await stranger.post("/consultant/settings", { intent: "revoke", signInId });
  expect(await statusOf(lost)).toBe(200);
  await here.post("/consultant/settings", { intent: "revoke", signInId });
  expect([await statusOf(lost), await statusOf(there)]).toEqual([401, 200]);
  await here.post("/logout");
  expect(await statusOf(there)).toBe(401);
});

test("the profile form cannot change the address or the role", async () => {
  const client = await makeClient();
  const browser = await HttpClient.signedIn(site, client);
  const profile = { intent: "profile", firstName: "Zoë", lastName: "李", timeZone: "Asia/Tokyo" };
  await browser.post("/consultant/settings", {
    ...profile,
    email: "a@b.example",
    isAdmin: "true",
    staffRole: "owner",
  });
  expect(await db.user.findUnique({ where: { id: client.id } })).toMatchObject({
    firstName: "Zoë",
    timeZone: "Asia/Tokyo",
    email: client.email,
    staffRole: null,
  });
});

test("case 12: the data download has the client's own records and no internal note", async () => {
  const [client, other] = [await makeClient(), await makeClient()];
  await buy(client, "hours-2");
  await buy(other, "hours-1");
  const createdAt = new Date();
  await db.ticket.create({
    data: {
      ...{
        clientId: client.id,
        personId: client.id,
        subject: "Slow page",
        description: "Since Monday",
        service: "seo",
      },
      ...{ createdAt, updatedAt: createdAt },
      notes: { create: { authorLabel: "Staff", note: "For our eyes only", createdAt } },
    },
  });

  const browser = await HttpClient.signedIn(site, client);
  const text = await (await browser.fetch("/consultant/settings/data")).text();
  expect(JSON.parse(text)).toMatchObject({
    account: { email: client.email },
    orders: [{ minutes: 120, payments: [{ amountCents: 30_000 }] }],
    tickets: [{ subject: "Slow page" }],
  });
  expect(text).not.toMatch(/For our eyes only|argon2|tokenHash/);
});

test("guessing passwords or codes is slowed for that account alone", async () => {
  const [client, neighbour, careful] = [await makeClient(), await makeClient(), await makeClient()];
  const browser = new HttpClient(site);
  const guess = () => browser.post("/login", { email: client.email, password: "a guess" });
  for (let tries = 0; tries < 20; tries += 1) expect((await guess()).status).toBe(400);
  expect(await textOf(await guess())).toContain("Too many attempts");
  await HttpClient.signedIn(site, neighbour);

  const { recoveryCodes } = await turnOnTwoFactor(careful);
  const waiting = await HttpClient.signedIn(site, careful);
  const answer = async (code: string) => (await waiting.post("/login/two-factor", { code })).status;
  for (let tries = 0; tries < 10; tries += 1) expect(await answer("not a code")).toBe(400);
  expect(await answer(recoveryCodes[0]!)).toBe(429);
  expect(await statusOf(waiting)).toBe(401);
});

test("a body past 1 MB is refused by name, whether or not it declares its length", async () => {
  const body = `email=${"a".repeat(1024 * 1024)}`;
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  for (const path of ["/login", "/webhooks/stripe"]) {
    for (const sent of [body, new Blob([body]).stream()]) {
      const request = { method: "POST", body: sent, headers, duplex: "half" };
      const response = await new HttpClient(site).fetch(path, request);
      expect(response.status, path).toBe(413);
      expect(await response.text()).toContain("1 MB");
    }
  }
});

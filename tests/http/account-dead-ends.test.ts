import { afterAll, beforeAll, expect, test } from "vitest";
import { createAdmin } from "~/domain/accounts/admins.server";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { turnOnTwoFactor } from "../../sandbox/samples/two-factor";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { linkIn } from "../../sandbox/stand-ins/smtp";

const NEW_PASSWORD = "half past ten";
const SELECTION = "/consult?service=ai-integration&type=hours";

let site: Site;

beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

function destinationOf(response: Response): string {
  return response.headers.get("Location") ?? `no redirect, but ${response.status}`;
}

async function linkOnPage(browser: HttpClient, path: string, text: string): Promise<string> {
  const html = await (await browser.fetch(path)).text();
  const href = new RegExp(`<a [^>]*href="([^"]+)"[^>]*>${text}`).exec(html)?.[1];
  return href?.replaceAll("&amp;", "&") ?? `no link named ${text}`;
}

async function lockOut({ email }: { email: string }): Promise<void> {
  const signIn = (password: string) => new HttpClient(site).post("/login", { email, password });
  for (let tries = 0; tries < 20; tries += 1) await signIn("a guess");
  expect((await signIn(PASSWORD)).status).toBe(429);
}

test("a locked-out buyer resets the password by mail, and is back at the selection", async () => {
  const { email } = await makeClient();
  await lockOut({ email });
  const browser = new HttpClient(site);
  const signInPage = await linkOnPage(browser, SELECTION, "Sign In");
  await browser.post(await linkOnPage(browser, signInPage, "Forgot your password"), { email });

  const otherBrowser = new HttpClient(site);
  const link = linkIn(await site.mailTo(email, "Reset"));
  const next = destinationOf(await otherBrowser.post(link, { password: NEW_PASSWORD }));
  const signedIn = await otherBrowser.post(next, { email, password: NEW_PASSWORD });
  expect(destinationOf(signedIn)).toBe(SELECTION);
});

test("a reset link leads to no other site", async () => {
  const { email } = await makeClient();
  await new HttpClient(site).post("/forgot-password?redirectTo=//example.com", { email });
  expect(linkIn(await site.mailTo(email, "Reset"))).not.toContain("redirectTo");
});

test("a password set from the command line lifts the lock too", async () => {
  const admin = await makeAdmin();
  await lockOut(admin);
  await createAdmin({ email: admin.email, password: NEW_PASSWORD });
  const browser = await HttpClient.signedIn(site, admin, NEW_PASSWORD);
  expect((await browser.fetch("/admin")).status).toBe(200);
});

test("a client who signs in at /admin/login is told Access Denied, after any second factor", async () => {
  const [client, careful] = [await makeClient(), await makeClient()];
  const { recoveryCodes } = await turnOnTwoFactor(careful);
  for (const { email } of [client, careful]) {
    const browser = new HttpClient(site);
    let next = destinationOf(await browser.post("/admin/login", { email, password: PASSWORD }));
    if (email === careful.email) {
      next = destinationOf(await browser.post(next, { code: recoveryCodes[0]! }));
    }
    const page = await browser.read(next);
    expect(page).toContain("Access Denied You don't have admin privileges to access this area.");
    expect(page).toContain("Open the client portal");
    expect(page).not.toContain("signed in successfully");
  }
});

test("Make Admin on an unconfirmed address says first that it clears the password, and after", async () => {
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const { id: userId, email } = await makeClient({ emailVerifiedAt: null });
  const dialog = await linkOnPage(admin, `/admin/users?q=${email}`, "Make Admin");
  expect(await admin.read(dialog)).toContain("This clears their password and signs them out");
  expect(await db.password.count({ where: { userId } })).toBe(1);

  expect(await admin.read(destinationOf(await admin.post(dialog)))).toContain(
    "Their password was cleared and they were signed out. They are being emailed a link",
  );
});

test("invalid sign-ups count toward the limit", async () => {
  const signUp = async () =>
    (await new HttpClient(site).post("/signup?_data=routes/_site.signup")).status;
  for (let tries = 0; tries < 100; tries += 1) expect(await signUp()).toBe(400);
  expect(await signUp()).toBe(429);
});

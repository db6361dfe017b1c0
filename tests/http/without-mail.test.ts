import { expect, test } from "vitest";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

const PROMISE = /we sent|on its way|will email|check your email|emailed/i;

test("with no SMTP, no account page promises a mail, and each says whom to ask", async () => {
  const site = await freshSite({
    env: { SMTP_URL: "" },
    prepare: () => configure("site", { email: "office@example.com", phone: "555-0123" }),
  });
  const { id: userId, email } = await makeClient({ emailVerifiedAt: null });
  const client = await HttpClient.signedIn(site, { email });
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  async function pageAfter(browser: HttpClient, path: string, fields = {}): Promise<string> {
    return browser.read((await browser.post(path, fields)).headers.get("Location")!);
  }

  for (const page of [
    await client.read("/consultant"),
    await client.read("/forgot-password"),
    await pageAfter(client, "/resend-verification"),
    await pageAfter(client, "/forgot-password", { email }),
  ]) {
    expect(page).not.toMatch(PROMISE);
    expect(page).toContain("Contact us at office@example.com or 555-0123");
  }
  for (const page of [
    await admin.read(`/admin/users/${userId}/make-admin`),
    await pageAfter(admin, "/admin/users", { intent: "make-admin", userId }),
  ]) {
    expect(page).not.toMatch(PROMISE);
    expect(page).toContain("create-admin command");
  }
});

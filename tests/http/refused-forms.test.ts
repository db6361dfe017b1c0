import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { readAccountDetails } from "~/domain/accounts/profile.server";
import { SAVED_FIELD } from "~/web/shared/saved-values";
import { configure, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { HttpClient, textOf } from "../../sandbox/site/http";
import type { Site } from "../../sandbox/site/site";
import { sharedSite } from "../support/domain";

const SETTINGS = "/consultant/settings";
const BROWSER = { Accept: "text/html" };

let site: Site;

sharedSite((shared) => (site = shared));

test("a client's older page undoes no change, and a bare post sets every field", async () => {
  const user = await makeClient();
  const client = await HttpClient.signedIn(site, user);
  const start = JSON.stringify(await readAccountDetails(SYSTEM, user.id));
  const profile = { intent: "profile", firstName: "Test", lastName: "Client", timeZone: "" };

  await client.post(SETTINGS, { ...profile, timeZone: "Europe/Berlin" });
  await client.post(SETTINGS, { ...profile, phone: "919 555 0111", [SAVED_FIELD]: start });
  expect(await readAccountDetails(SYSTEM, user.id)).toMatchObject({
    timeZone: "Europe/Berlin",
    phone: "919 555 0111",
  });
  await client.post(SETTINGS, profile);
  expect(await readAccountDetails(SYSTEM, user.id)).toMatchObject({ timeZone: null, phone: null });
});

test("one user's open page cannot post into the next user's account", async () => {
  const [first, next] = [await makeClient(), await makeClient()];
  const page = await (await (await HttpClient.signedIn(site, first)).fetch(SETTINGS)).text();
  const formKey = /name="formKey" value="([^"]+)"/.exec(page)![1]!;

  const fields = { intent: "billing", billingName: "First Ltd", formKey };
  const response = await (await HttpClient.signedIn(site, next)).post(SETTINGS, fields, BROWSER);
  expect(response.status).toBe(403);
  expect(await response.text()).not.toContain("First Ltd");
  expect(await readAccountDetails(SYSTEM, next.id)).toMatchObject({ billingName: null });
});

test("a form sent after the sign-in ended comes back without its passwords", async () => {
  const fields = { formKey: "one", billingName: "Kept Ltd", currentPassword: PASSWORD };
  const response = await new HttpClient(site).post(SETTINGS, fields, BROWSER);
  const html = await response.text();
  expect(response.status).toBe(401);
  expect(html).toContain('name="billingName" value="Kept Ltd"');
  expect(html).not.toContain(PASSWORD);
});

test("maintenance hands back what was posted, and shows an owner the way in", async () => {
  const visitor = new HttpClient(site);
  await configure("maintenance", { enabled: true });

  const fields = { ...INQUIRY, message: "A long <b>story</b>", formKey: "one" };
  const response = await visitor.post("/contact", fields, BROWSER);
  expect(response.status).toBe(503);
  expect(await response.clone().text()).not.toContain("http-equiv");
  expect(await textOf(response)).toMatch(/Under Maintenance .* A long <b>story<\/b> Send Again/);

  expect(await (await visitor.fetch("/admin")).text()).toContain('href="/admin/login"');
  expect(await visitor.read("/contact")).not.toContain("Admin Sign In");
});

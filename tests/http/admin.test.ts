import { TOTP } from "otpauth";
import { expect, test } from "vitest";
import { now } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { checkout, makeAdmin, makeClient, order, PASSWORD } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { settingsForm } from "../support/settings-form";

const TEST_BANNER = "Test Mode Active - All prices are set to $1.00";

async function giveSecondFactor(user: User): Promise<TOTP> {
  const app = new TOTP();
  const data = { userId: user.id, secret: app.secret.base32, enabledAt: now() };
  await db.twoFactor.create({ data });
  return app;
}

async function destination(response: Promise<Response>): Promise<string | null> {
  return (await response).headers.get("Location");
}

test("the panel sends visitors to its sign-in, refuses clients and admits admins", async () => {
  const site = await freshSite();
  const visitor = new HttpClient(site);
  expect(await destination(visitor.fetch("/admin"))).toBe("/admin/login");
  const signInPath = (await destination(visitor.fetch("/admin/mail?status=failed")))!;
  expect(await visitor.read(signInPath)).toMatch(
    /Admin Access Sign in with admin credentials .* reachable during maintenance mode/,
  );

  const client = await HttpClient.signedIn(site, await makeClient());
  const denied = await client.fetch("/admin/settings");
  expect(denied.status).toBe(403);
  expect(await textOf(denied)).toContain(
    "Access Denied You don't have admin privileges to access this area. Return Home",
  );
  for (const path of ["/admin/test-mode", "/admin/settings/test-mode", "/admin/settings"]) {
    const fields = path === "/admin/settings" ? { intent: "maintenance" } : undefined;
    expect((await client.post(path, { ...fields, enabled: "true" })).status, path).toBe(403);
  }
  expect(await client.read("/consultant")).not.toContain(TEST_BANNER);

  const { email } = await makeAdmin();
  expect((await visitor.post(signInPath, { email, password: "wrong" })).status).toBe(400);
  expect(await destination(visitor.post(signInPath, { email, password: PASSWORD }))).toBe(
    "/admin/mail?status=failed",
  );
  expect(await destination(visitor.fetch("/admin/login"))).toBe("/admin");

  await visitor.post("/admin/settings/two-factor", { required: "on" });
  expect(await destination(visitor.fetch("/admin"))).toBe("/consultant/settings/two-factor");
  expect((await client.fetch("/consultant")).status).toBe(200);
});

test("maintenance closes the site to all but admins, and a payment is still credited", async () => {
  const site = await freshSite();
  const [buyer, owner] = [await makeClient(), await makeAdmin()];
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const client = await HttpClient.signedIn(site, buyer);
  const visitor = new HttpClient(site);
  const checkoutId = await checkout(await order(buyer, "hours-2"));
  expect((await visitor.fetch("/")).status).toBe(200);

  await admin.post("/admin/settings", { intent: "maintenance", enabled: "true" });

  const refused = await Promise.all([
    ...["/", "/no-such-page", "/admin", "/?_data=root"].map((path) => visitor.fetch(path)),
    client.fetch("/consultant?_data=routes/consultant._index"),
    client.post("/consultant/quick-order", { service: "web-development", product: "quick-30" }),
  ]);
  for (const { url, status, headers } of refused) {
    expect([status, headers.get("Retry-After")], url).toEqual([503, "60"]);
  }
  expect(await client.read("/consultant")).toMatch(/Under Maintenance .* check back soon/);
  expect(await db.order.count()).toBe(1);
  expect((await admin.fetch("/")).status).toBe(200);
  expect((await visitor.fetch("/healthz")).status).toBe(200);

  await site.stripe.pay(checkoutId);
  expect((await db.lot.findFirstOrThrow()).totalMinutes).toBe(120);
  expect(await admin.read("/admin/settings")).toContain("Stripe webhook OK Last received");

  const app = await giveSecondFactor(owner);
  const late = new HttpClient(site);
  const credentials = { email: owner.email, password: PASSWORD };
  const codePath = (await destination(late.post("/admin/login", credentials)))!;
  expect(await late.read(codePath)).toContain("Enter Your Code");
  expect(await destination(late.post(codePath, { code: app.generate() }))).toBe("/admin");

  await late.post("/admin/settings", { intent: "maintenance", enabled: "false" });
  expect((await visitor.fetch("/")).status).toBe(200);
});

test("saved settings and both test modes show on the very next request", async () => {
  const site = await freshSite();
  const owner = await makeAdmin();
  const admin = await HttpClient.signedIn(site, owner);
  const visitor = new HttpClient(site);
  const prices = "/consult?service=web-development&type=hours";
  expect(await visitor.read(prices)).toContain("$300.00");

  const details = {
    siteName: "Acme & Co",
    address: "1 Main St, Raleigh",
    phone: "(919) 555-0142",
    adminEmail: "desk@example.com",
  };
  const form = settingsForm({ ...details, "web-development": "111", defaultSessionPrice: "87.5" });
  await admin.post("/admin/settings", form);
  const page = await visitor.read(prices);
  for (const text of [...Object.values(details), "$222.00"]) expect(page).toContain(text);
  expect(await (await admin.fetch("/admin/sessions/new")).text()).toContain('value="87.50"');

  await admin.post("/admin/test-mode", { enabled: "true" });
  expect(await admin.read(prices)).toContain(TEST_BANNER);
  expect(await admin.read(prices)).not.toContain("$222.00");
  expect(await visitor.read(prices)).not.toContain("$1.00");
  expect(await (await HttpClient.signedIn(site, owner)).read(prices)).not.toContain("$1.00");

  await admin.post("/admin/settings/test-mode", { enabled: "true" });
  expect(await visitor.read(prices)).toContain(TEST_BANNER);
  expect(await visitor.read(prices)).not.toContain("$222.00");
  await admin.post("/admin/settings/test-mode", { enabled: "false" });
  expect(await visitor.read(prices)).toContain("$222.00");
});

import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { settingsForm } from "../support/settings-form";

test("an owner turns the starting catalogue into one service with a package of their own", async () => {
  const site = await freshSite();
  const visitor = new HttpClient(site);
  const buyer = await HttpClient.signedIn(site, await makeClient());
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const htmlOf = async (browser: HttpClient, path: string) => (await browser.fetch(path)).text();
  async function send(path: string, fields: Record<string, string>) {
    const response = await owner.post(`/admin/catalog${path}`, fields);
    expect(response.status, path).toBe(303);
  }

  // This puts the page in the cache.
  expect(await visitor.read("/consult")).toContain("Plan a build, rescue a slow site");
  const refused = await owner.post("/admin/catalog/new", { name: "Bookkeeping", rate: "lots" });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toContain('value="Bookkeeping"');

  await send("/new", { name: "Bookkeeping", rate: "80" });
  await send("", {
    intent: "move",
    list: "services",
    id: "bookkeeping",
    beforeId: "web-development",
  });
  expect(await visitor.read("/consult")).toMatch(/Bookkeeping \$80\.00 .* Web Development/);
  await send("/any", { name: "Any Service", rate: "200", use: "sold" });
  expect(await visitor.read("/")).toContain("Any Service $200.00");
  await send("/any", { name: "Any Service", rate: "200", use: "unsold" });

  expect(await owner.read("/admin/catalog/web-development?archive=1")).toContain(
    "can no longer be bought",
  );
  for (const id of ["web-development", "ai-integration", "crm-solutions", "business-strategy"]) {
    await send(`/${id}`, { intent: "archive" });
  }
  expect(await owner.read("/admin/catalog/bookkeeping?archive=1")).toContain("your only service");
  await send("/bookkeeping", { name: "Books", rate: "90", description: "<b>Tidy</b> accounts" });
  expect(await visitor.read("/consult")).toContain(
    "Choose a session type Books <b>Tidy</b> accounts",
  );
  expect(await htmlOf(buyer, "/consultant/quick-order")).not.toContain('type="radio"');
  expect(await htmlOf(owner, "/admin/time/new")).toContain(
    'type="hidden" name="service" value="bookkeeping"',
  );
  expect((await owner.post("/admin/settings", settingsForm({ bookkeeping: "100" }))).status).toBe(
    303,
  );

  const yearEnd = {
    name: "Year End",
    length: "8",
    discount: "10",
    validMonths: "12",
    badge: "Popular",
  };
  await send("/products/new?kind=package", yearEnd);
  const packages = "/consult?service=bookkeeping&type=packages";
  expect(await buyer.read(packages)).toMatch(/Popular Year End \$720\.00 .*Valid for 12 months/);
  const [, shown = ""] = /name="shownPricing" value="([^"]*year-end[^"]*)"/.exec(
    await htmlOf(buyer, packages),
  )!;
  const purchase = {
    service: "bookkeeping",
    product: "package-year-end",
    shownPricing: shown.replaceAll("&quot;", '"'),
  };
  await send("/products/package-year-end", { ...yearEnd, length: "9", discount: "20" });
  expect(await textOf(await buyer.post(packages, purchase))).toContain(
    "changed from 8h 0m valid for 12 months to 9h 0m",
  );
  expect(await db.order.count()).toBe(0);

  for (const minutes of [15, 30, 60, 120])
    await send("?kind=quick", { intent: "archive", id: `quick-${minutes}` });
  expect(await buyer.read("/consultant")).not.toContain("Quick Order");
  await send("?kind=quick", { intent: "restore", list: "products", id: "quick-30" });
  await send("", { intent: "restore", list: "services", id: "crm-solutions" });
  expect(await buyer.read("/consultant")).toContain("30 min $50.00 $75.00");
  expect(await owner.read("/admin/audit")).toContain("Restored the service CRM Solutions");
});

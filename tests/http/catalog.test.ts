import { expect, test } from "vitest";
import { currentOffer } from "~/domain/shop/offer.server";
import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { settingsForm } from "../support/settings-form";

const SERVICE = { id: "data-audits", name: "Data Audits", rateCents: 12_000, position: 5 };
const PRODUCTS = [
  { id: "hours-6", kind: "hours", name: "6 Hours", minutes: 360, position: 17 },
  { id: "quick-90", kind: "quick", name: "90 Minute Quick Order", minutes: 90, position: 18 },
] as const;

test("rows that another process adds, renames and archives reach every page", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const visitor = new HttpClient(site);
  const buyer = await HttpClient.signedIn(site, client);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const htmlOf = async (browser: HttpClient, path: string) => (await browser.fetch(path)).text();
  const where = { id: SERVICE.id };

  // This puts the page in the cache.
  expect(await visitor.read("/consult")).not.toContain("Data Audits");
  const olderPricing = JSON.stringify({ rates: currentOffer(false).rates, testMode: false });
  await db.product.createMany({ data: [...PRODUCTS] });
  await db.service.create({ data: SERVICE });
  expect(await visitor.read("/consult")).toContain("Data Audits");
  expect(await visitor.read("/")).toContain("Data Audits $120.00");
  expect(await visitor.read("/consult?service=data-audits")).toContain("1 to 6 hours");

  expect(await admin.read("/admin/settings")).toContain("Data Audits ($/hour)");
  await admin.post("/admin/settings", settingsForm({ "data-audits": "100" }));
  expect(await admin.read("/admin/audit")).toMatch(/Data Audits.*\$120\.00.*\$100\.00/);
  expect(await visitor.read("/consult?service=data-audits&type=hours")).toContain(
    "6 Hours $600.00",
  );
  expect(await buyer.read("/consultant/quick-order")).toContain(
    "90 min $225.00 $299.70 $225.00 $450.00 $150.00",
  );

  // A page from before the service was added can still buy the others.
  const buyAsShown = (service: string) =>
    buyer.post("/consult", { service, product: "hours-1", shownPricing: olderPricing });
  expect((await buyAsShown("web-development")).status).toBe(303);
  expect(await textOf(await buyAsShown("data-audits"))).toContain("Reload the page");

  const choice = { service: "data-audits", product: "quick-90" };
  const checkout = await buyer.post("/consultant/quick-order", choice);
  await site.stripe.pay(checkout.headers.get("Location")!.split("/pay/")[1]!);

  const upload = new FormData();
  upload.set("file", new Blob([`Email,Service,Hours\n${client.email},Data Audits,2`]), "hours.csv");
  const preview = (await admin.post("/admin/data", upload)).headers.get("Location")!;
  await admin.post(preview, { intent: "import" });
  expect(await buyer.read("/consultant/hours")).toContain("Data Audits +2h 0m 3h 30m");

  await db.service.update({ where, data: { name: "Data Reviews" } });
  expect(await visitor.read("/consult")).toContain("Data Reviews");
  await db.service.update({ where, data: { archivedAt: now() } });
  expect(await visitor.read("/consult")).not.toContain("Data Reviews");

  expect(await buyer.read("/consultant/hours?service=data-audits")).toContain("Data Reviews");
  expect(await htmlOf(buyer, "/consultant/analytics")).toContain("Data Reviews: $150.00</title>");
  expect(await buyer.read("/consultant/quick-order")).not.toContain("Data Reviews");
  expect(await htmlOf(admin, "/admin/sessions/grant")).not.toContain('value="data-audits"');
  expect((await buyer.post("/consultant/quick-order", choice)).status).toBe(400);
});

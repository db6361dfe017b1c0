import { beforeEach, expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { prorate } from "~/domain/basics/numbers";
import { changeRates } from "~/domain/catalog/change.server";
import { priceFor } from "~/domain/catalog/products";
import { productsOf, SESSION_TYPES } from "~/domain/catalog/selection";
import { idsOf } from "~/domain/catalog/services";
import {
  findProduct,
  loadCatalog,
  serviceIds,
  serviceName,
  soldProducts,
} from "~/domain/catalog/store.server";
import { balancesOf } from "~/domain/ledger/balance.server";
import { purseFields } from "~/domain/ledger/purse-fields.server";
import { listAuditEvents } from "~/domain/reports/audit/log.server";
import { owedHours } from "~/domain/reports/hours/owed.server";
import { currentOffer } from "~/domain/shop/offer.server";
import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { buy, makeClient, order, setRates } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";

beforeEach(async () => {
  await freshDatabase();
});

test("the AI Starter package is $949.05, and 5 minutes at $150 an hour are $12.50", () => {
  expect(priceFor("ai-integration", findProduct("package-starter")!, currentOffer(false))).toBe(
    94_905,
  );
  expect(priceFor("web-development", { minutes: 5, discountPercent: 0 }, currentOffer(false))).toBe(
    1250,
  );
});

test("the shop's 48 products have the specified prices", () => {
  const products = SESSION_TYPES.flatMap((type) => productsOf(type, soldProducts()));
  const dollars = serviceIds().map((service) =>
    products.map((product) => priceFor(service, product, currentOffer(false)) / 100),
  );
  const at150 = [37.5, 75, 112.5, 150, 150, 300, 450, 600, 712.5, 1350, 2550, 4800];
  expect(dollars).toEqual([
    at150,
    [49.95, 99.9, 149.85, 199.8, 199.8, 399.6, 599.4, 799.2, 949.05, 1798.2, 3396.6, 6393.6],
    at150,
    [75, 150, 225, 300, 300, 600, 900, 1200, 1425, 2700, 5100, 9600],
  ]);
});

test("everything is $1.00 in test mode", () => {
  const testPricing = currentOffer(true);
  const prices = soldProducts().map((product) =>
    priceFor("business-strategy", product, testPricing),
  );
  expect(new Set(prices)).toEqual(new Set([100]));
});

test("a price is rounded once, half up", () => {
  expect([prorate(1, 1, 2), prorate(1, 1, 3), prorate(5, 1, 2)]).toEqual([1, 0, 3]);
  // Rounding the minute's $1.6668 first would give $25.05.
  const rates = { "web-development": 10_001 };
  const quarterHour = findProduct("minutes-15")!;
  expect(priceFor("web-development", quarterHour, { rates, testMode: false })).toBe(2500);
});

test("what is archived or not sold cannot be ordered, and its hours stay in the books", async () => {
  const client = await makeClient();
  await buy(client, "hours-2", { service: "ai-integration" });
  await db.service.update({ where: { id: "ai-integration" }, data: { archivedAt: now() } });
  await db.service.update({ where: { id: "crm-solutions" }, data: { isSold: false } });
  await db.product.update({ where: { id: "hours-2" }, data: { archivedAt: now() } });
  await loadCatalog();

  for (const service of ["ai-integration", "crm-solutions"]) {
    await expect(order(client, "hours-1", { service })).rejects.toThrow("listed services");
  }
  await expect(order(client, "hours-2")).rejects.toThrow("listed products");
  const offer = currentOffer(false);
  expect(idsOf(offer.services)).toEqual(["web-development", "business-strategy"]);
  expect(idsOf(offer.products)).not.toContain("hours-2");
  expect(purseFields.service.safeParse("ai-integration").success).toBe(false);
  expect(purseFields.service.safeParse("crm-solutions").success).toBe(true);

  const held = [{ service: "ai-integration", availableMinutes: 120 }];
  expect(await balancesOf(db, client.id)).toMatchObject(held);
  expect(await owedHours()).toMatchObject([{ service: "ai-integration", minutes: 120 }]);
  expect(serviceName("ai-integration")).toBe("AI Integration");
  expect(findProduct("hours-2")?.name).toBe("2 Hours");
});

test("a new rate is audited once, and takes effect only if its transaction commits", async () => {
  const rates = { "crm-solutions": 16_000 };
  const failed = transact(async (tx) => {
    await changeRates(tx, { actor: SYSTEM, rates });
    throw new Error("Rolled back");
  });
  await expect(failed).rejects.toThrow("Rolled back");
  expect(currentOffer(false).rates["crm-solutions"]).toBe(15_000);

  await setRates(rates);
  await setRates(rates);

  expect(currentOffer(false).rates["crm-solutions"]).toBe(16_000);
  expect((await listAuditEvents(SYSTEM, { timeZone: "UTC", page: 1 })).rows).toMatchObject([
    {
      summary: "Changed the rates settings",
      changes: [{ field: "CRM Solutions", before: "$150.00", after: "$160.00" }],
    },
  ]);
});

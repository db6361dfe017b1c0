import { expect, test } from "vitest";
import { prorate } from "~/domain/basics/numbers";
import { findProduct, priceFor, PRODUCTS } from "~/domain/catalog/products";
import { productsOf, SESSION_TYPES } from "~/domain/catalog/selection";
import { SERVICE_IDS } from "~/domain/catalog/services";
import { DEFAULT_SETTINGS } from "~/domain/settings/defaults";

const pricing = { rates: DEFAULT_SETTINGS.rates, testMode: false };

test("the AI Starter package is $949.05, and 5 minutes at $150 an hour are $12.50", () => {
  expect(priceFor("ai-integration", findProduct("package-starter")!, pricing)).toBe(94_905);
  expect(priceFor("web-development", { minutes: 5, discountPercent: 0 }, pricing)).toBe(1250);
});

test("the shop's 48 products have the specified prices", () => {
  const products = SESSION_TYPES.flatMap(productsOf);
  const dollars = SERVICE_IDS.map((service) =>
    products.map((product) => priceFor(service, product, pricing) / 100),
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
  const testPricing = { ...pricing, testMode: true };
  const prices = PRODUCTS.map((product) => priceFor("business-strategy", product, testPricing));
  expect(new Set(prices)).toEqual(new Set([100]));
});

test("a price is rounded once, half up", () => {
  expect([prorate(1, 1, 2), prorate(1, 1, 3), prorate(5, 1, 2)]).toEqual([1, 0, 3]);
  // Rounding the minute's $1.6668 first would give $25.05.
  const rates = { ...pricing.rates, "web-development": 10_001 };
  const quarterHour = findProduct("minutes-15")!;
  expect(priceFor("web-development", quarterHour, { rates, testMode: false })).toBe(2500);
});

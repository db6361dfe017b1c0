import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { formatMoney } from "~/domain/basics/format";
import { siteFormats } from "~/domain/basics/formats";
import { rateField } from "~/domain/catalog/rate-field.server";
import { soldServices } from "~/domain/catalog/store.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { saveFormats } from "~/domain/settings-page/formats.server";
import { currentOffer } from "~/domain/shop/offer.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { endGlobalTestMode, startGlobalTestMode } from "~/domain/test-mode/switch.server";
import { db } from "~/platform/db/client.server";
import { buy, makeClient, order, setRates } from "../../sandbox/samples/factories";
import { freshShop } from "../support/domain";
import { receiveAll, sell } from "../support/payments";

const changeTo = (currency: string) => saveFormats(SYSTEM, { ...siteFormats(), currency });

test("the currency can change until the first real order, and rates keep their digits", async () => {
  await freshShop();
  const client = await makeClient();
  const hourlyRate = () => formatMoney(currentOffer(false).rates["web-development"]!);

  await changeTo("jpy");
  expect(hourlyRate()).toBe("¥15,000");
  await startGlobalTestMode(SYSTEM);
  await order(client, "hours-1", { testMode: true });
  await expect(changeTo("eur")).rejects.toThrow("End test mode");
  await endGlobalTestMode(SYSTEM);
  await changeTo("eur");
  expect(hourlyRate()).toBe("€150.00");

  await order(client, "hours-1");
  await expect(changeTo("usd")).rejects.toThrow("The currency is fixed");
  await saveFormats(SYSTEM, { ...siteFormats(), currency: undefined, paper: "a4" });
  expect(siteFormats()).toMatchObject({ currency: "eur", paper: "a4" });
});

test.each([
  ["jpy", 1],
  ["isk", 100],
  ["eur", 1],
])("in %s, Stripe's amounts are ours times %i, both ways", async (currency, factor) => {
  const stripe = await freshShop();
  await changeTo(currency);
  const sale = await sell("hours-1", stripe);
  expect([...stripe.sessions.values()]).toMatchObject([
    { amount_total: 15_000 * factor, currency },
  ]);
  expect(sale.payment).toMatchObject({ amountCents: 15_000, currency });

  await refundPayment({ actor: SYSTEM, paymentId: sale.paymentId, amountCents: 1001 });
  await stripe.refundInDashboard(sale.intent, 2000 * factor);
  await receiveAll(stripe);
  expect([...stripe.refunds.values()][0]!.amount).toBe(1001 * factor);
  const refunds = await db.refund.findMany({ orderBy: { amountCents: "asc" } });
  expect(refunds.map(({ amountCents }) => amountCents)).toEqual([1001, 2000]);

  const disputed = await sell("hours-1", stripe);
  await stripe.closeDispute(await stripe.openDispute(disputed.intent), "lost");
  await receiveAll(stripe);
  const lost = await db.refund.findFirst({ where: { kind: "lost_dispute" } });
  expect(lost?.amountCents).toBe(15_000);
  expect(await checkIntegrity()).toEqual([]);
});

test("Stripe's minimum for the currency bounds rates, orders and the test price", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  await changeTo("sek");
  const rate = rateField(soldServices()[0]!).safeParse("10 kr");
  expect(rate.error?.issues[0]?.message).toContain("no payment under SEK\u00a03.00");
  await setRates({ "web-development": 299 });
  await expect(order(client, "hours-1")).rejects.toThrow("We cannot take SEK\u00a02.99 online");
  expect(await buy(client, "hours-1", { stripe, testMode: true })).toMatchObject({
    priceCents: 300,
    status: "paid",
  });
});

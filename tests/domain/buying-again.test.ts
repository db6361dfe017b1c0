import { expect, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { listOrders } from "~/domain/orders/list-orders.server";
import { closeAbandonedOrders } from "~/domain/payments/abandoned.server";
import { sweepCheckouts } from "~/domain/payments/sweep.server";
import { paymentTotals } from "~/domain/reconciliation/totals.server";
import { attention } from "~/domain/reports/attention.server";
import { billingOf } from "~/domain/reports/billing.server";
import { dashboardOf } from "~/domain/reports/dashboard.server";
import { buy, reviewPurchase } from "~/domain/shop/buy.server";
import { currentOffer } from "~/domain/shop/offer.server";
import type { Purchase } from "~/domain/shop/place-order.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import {
  checkout,
  configure,
  makeClient,
  orderByInvoice,
  setRates,
} from "../../sandbox/samples/factories";
import { freshShop } from "../support/domain";
import { mailSubjects, minutesOf, receiveAll } from "../support/payments";
import { elapse } from "../support/sessions";

/** A client on the shop's page, looking at two hours for $300. */
async function inTheShop() {
  const stripe = await freshShop();
  stripe.now = now;
  await configure("billing", { offerInvoice: true });
  const client = await makeClient();
  const choice = {
    actor: asPerson(client),

    service: "web-development",
    product: "hours-2",
    testMode: false,
    shownPricing: currentOffer(false),
  } as const;
  return {
    stripe,
    client,
    choice,
    press: (changes: Partial<Purchase> = {}) => buy({ ...choice, ...changes }, "/consult"),
    lastPage: () => [...stripe.sessions.keys()].at(-1)!,
    pages: () => [...stripe.sessions.values()].map(({ status }) => status),
    orders: async () =>
      (await db.order.findMany({ orderBy: { id: "asc" } })).map(({ status }) => status),
    /** What each page that shows debts makes of this client's orders. */
    owed: async () => [
      (await dashboardOf(asPerson(client))).stats.unpaidOrders,
      (await attention(SYSTEM)).unpaidInvoices,
      (await listOrders(SYSTEM, { search: "", status: "open", page: 1 })).total,
      (await billingOf(asPerson(client), client.id, { status: "open", page: 1 })).openCents /
        30_000,
      (await paymentTotals(SYSTEM)).invoicedCents / 30_000,
    ],
  };
}

const NOTHING = [0, 0, 0, 0, 0];

function raiseRate() {
  return setRates({ "web-development": 25_000 });
}

test("buying again reuses the order, leaves one payable page, and owes nothing", async () => {
  const { stripe, client, press, lastPage, pages, orders, owed } = await inTheShop();
  await press();
  expect(await owed()).toEqual(NOTHING);

  elapse(5);
  await press();
  await receiveAll(stripe);
  await closeAbandonedOrders();
  expect([await orders(), pages()]).toEqual([["open"], ["expired", "open"]]);

  await stripe.pay(lastPage());
  await receiveAll(stripe);
  expect([await orders(), await minutesOf(client)]).toEqual([["paid"], 120]);
});

test.each(["webhook", "sweep"])("a card order closes with its checkout, by %s", async (way) => {
  const { stripe, client, choice, press, lastPage, orders } = await inTheShop();
  const sameForm = { actor: { ...choice.actor, submissionKey: "kept by the browser" } };
  await press(sameForm);
  if (way === "webhook") {
    await stripe.expire(lastPage());
    await receiveAll(stripe);
  } else {
    elapse(61);
    await sweepCheckouts();
    await closeAbandonedOrders();
  }
  expect(await orders()).toEqual(["cancelled"]);
  expect(await mailSubjects(client)).toEqual([]);

  expect(await press(sameForm)).toMatchObject({ state: "checkout" });
  expect(await orders()).toEqual(["cancelled", "open"]);
});

test("an order that Stripe never opened a page for is no debt, and closes", async () => {
  const { stripe, press, orders, owed } = await inTheShop();
  stripe.fail({ mode: 429 });
  await expect(press()).rejects.toMatchObject({ code: "unavailable" });
  await expect(press()).rejects.toMatchObject({ code: "unavailable" });
  await closeAbandonedOrders();
  expect([await orders(), await owed()]).toEqual([["open"], NOTHING]);

  elapse(61);
  await closeAbandonedOrders();
  expect(await orders()).toEqual(["cancelled"]);
});

test("an invoice stays owed when its checkout ends, but not while the bank pays it", async () => {
  const { stripe, client, owed } = await inTheShop();
  const orderId = await orderByInvoice(client, "hours-2");
  await stripe.expire(await checkout(orderId));
  await receiveAll(stripe);
  expect(await owed()).toEqual([1, 1, 1, 1, 1]);

  await stripe.payLater(await checkout(orderId));
  await receiveAll(stripe);
  expect(await owed()).toEqual(NOTHING);
  expect((await dashboardOf(asPerson(client))).stats.awaitingBankCents).toBe(30_000);
});

test("a failed bank payment leaves a week to pay the order again", async () => {
  const { stripe, press, lastPage, orders } = await inTheShop();
  await press();
  await stripe.payLater(lastPage());
  await stripe.settleDelayed(lastPage(), "failed");
  await receiveAll(stripe);
  for (const [days, status] of [
    [6, "open"],
    [2, "cancelled"],
  ] as const) {
    setClock(fromNow(days * DAY_MS));
    await closeAbandonedOrders();
    expect(await orders()).toEqual([status]);
  }
});

test("buying what was just paid for, before its webhook, charges nothing more", async () => {
  const { stripe, client, press, lastPage, pages } = await inTheShop();
  await press();
  await stripe.pay(lastPage());
  expect(await press()).toMatchObject({ state: "already-paid" });
  expect([pages(), await minutesOf(client)]).toEqual([["complete"], 120]);
  expect(await press()).toMatchObject({ state: "checkout" });
});

test("buying while the bank pays for the same thing asks first", async () => {
  const { stripe, choice, press, lastPage, orders } = await inTheShop();
  await press();
  await stripe.payLater(lastPage());
  expect(await press()).toEqual({ state: "ask-first" });
  expect(await press({ product: "hours-1" })).toMatchObject({ state: "checkout" });

  const { similar } = await reviewPurchase(choice);
  expect(similar).toMatchObject([{ isAwaitingBank: true, priceCents: 30_000 }]);
  expect(await press({ shownOrderIds: [similar[0]!.id] })).toMatchObject({ state: "checkout" });
  expect(await orders()).toHaveLength(3);
});

test("another price or way to pay closes the page that was left open", async () => {
  const { press, pages, orders } = await inTheShop();
  await press();
  await raiseRate();
  const shownPricing = currentOffer(false);
  await press({ shownPricing });
  expect(pages()).toEqual(["expired", "open"]);

  await press({ shownPricing, method: "invoice", shownOrderIds: [] });
  expect(pages()).toEqual(["expired", "expired"]);
  expect(await orders()).toEqual(["cancelled", "cancelled", "open"]);
});

test("an invoice is issued once confirmed, and a second only for one who saw the first", async () => {
  const { choice, press } = await inTheShop();
  expect(await press({ method: "invoice" })).toEqual({ state: "ask-first" });
  expect(await db.billingDocument.count()).toBe(0);

  const confirmed = { method: "invoice", shownOrderIds: [] } satisfies Partial<Purchase>;
  expect(await press(confirmed)).toMatchObject({ state: "invoiced" });
  await expect(press(confirmed)).rejects.toThrow("same thing meanwhile");
  expect(await press()).toEqual({ state: "ask-first" });
  expect((await reviewPurchase(choice)).similar).toMatchObject([{ invoiceNumber: "INV-00001" }]);

  const byProgram = { method: "invoice", shownPricing: undefined } as const;
  expect(await press(byProgram)).toMatchObject({ state: "invoiced" });
  expect(await db.billingDocument.count()).toBe(2);
});

test("a price that changed while the page was open is refused", async () => {
  const { press, orders } = await inTheShop();
  await raiseRate();
  const refusal = "The price has changed from $300.00 to $500.00, so nothing was ordered.";
  await expect(press()).rejects.toThrow(refusal);
  await expect(press({ method: "invoice", shownOrderIds: [] })).rejects.toThrow(refusal);
  expect(await orders()).toEqual([]);
  expect(await press({ service: "crm-solutions" })).toMatchObject({ state: "checkout" });
});

test("while Stripe is down, a page left open holds back a person's invoice, not a program's", async () => {
  const { stripe, press } = await inTheShop();
  await press();
  stripe.fail({ mode: 429 });
  await expect(press({ method: "invoice" })).rejects.toThrow("make sure that it was not paid");
  const byProgram = { method: "invoice", shownPricing: undefined } as const;
  expect(await press(byProgram)).toMatchObject({ state: "invoiced" });
});

test("an unfinished order is reused only while its tax reads the same", async () => {
  const { client, press, orders } = await inTheShop();
  await press();
  await db.client.update({
    where: { id: client.clientId },
    data: { taxTreatment: "reverse_charge" },
  });
  await press();
  await press();
  expect(await orders()).toEqual(["cancelled", "open"]);
});

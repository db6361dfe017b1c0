import { expect, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { documentNumber } from "~/domain/documents/document";
import { listOrders, type OrderQuery } from "~/domain/orders/list-orders.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { readClues } from "~/domain/payments/stray-payments.server";
import { matchPayment } from "~/domain/reconciliation/match-payment.server";
import { recoverFromStripe } from "~/domain/reconciliation/recover.server";
import { paymentTotals } from "~/domain/reconciliation/totals.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { revenueCents } from "~/domain/reports/revenue.server";
import { billAfterwards } from "~/domain/sessions/bill-afterwards.server";
import { placeOrder } from "~/domain/shop/place-order.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import {
  buy,
  checkout,
  configure,
  makeClient,
  order,
  setRates,
} from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import {
  flagMessages,
  mailSubjects,
  minutesOf,
  receiveAll,
  sell,
  totalRevenue,
} from "../support/payments";

test("without Stripe an order waits as an invoice, at the price that it froze", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await order(client, "hours-2");
  expect(await minutesOf(client)).toBe(0);
  await expect(checkout(orderId)).rejects.toThrow("not available");

  await setRates({ "web-development": 99_900 });
  const markPaid = () => markOrderPaid({ actor: SYSTEM, orderId, reference: "Check 1042" });
  const results = await Promise.allSettled([markPaid(), markPaid()]);
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect(await db.payment.findMany()).toMatchObject([
    { amountCents: 30_000, reference: "Check 1042" },
  ]);
  expect(await minutesOf(client)).toBe(120);

  await cancelOrder({ actor: SYSTEM, orderId: await order(client, "hours-1") });
  expect(await mailSubjects(client)).toEqual([
    "Invoice INV-00001 from Hourbank",
    "Receipt R-00001 from Hourbank",
    "Invoice INV-00002 from Hourbank",
    "Invoice INV-00002 is cancelled",
  ]);
});

test("an order is placed once, and only for what the shop offers", async () => {
  await freshShop();
  const client = await makeClient();
  const actor = { ...asPerson(client), submissionKey: "same form" };
  const wanted = { actor, clientId: client.id, product: "hours-1", testMode: false };
  const purchase = { ...wanted, service: "crm-solutions" } as const;
  await expect(placeOrder({ ...purchase, product: "hours-99" })).rejects.toThrow("listed products");
  await expect(placeOrder({ ...purchase, method: "invoice" })).rejects.toThrow("not offered");
  await setRates({ "ai-integration": 0 });
  await expect(placeOrder({ ...purchase, service: "ai-integration" })).rejects.toThrow("$0.00");

  await configure("billing", { offerInvoice: true });
  const byInvoice = { ...purchase, method: "invoice" } as const;
  await Promise.all([placeOrder(byInvoice), placeOrder(byInvoice)]);
  expect(await db.order.findMany()).toMatchObject([{ method: "invoice", priceCents: 15_000 }]);
});

test("a test order costs $1.00, takes no real number and is no revenue", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  await buy(client, "package-enterprise", { stripe, testMode: true });
  await buy(client, "hours-1", { stripe });
  const totals = [...stripe.sessions.values()].map((session) => session.amount_total);
  expect(totals).toEqual([100, 15_000]);
  const documents = await db.billingDocument.findMany({ orderBy: { id: "asc" } });
  expect(documents.map(documentNumber)).toEqual(["TEST-00001", "R-00001"]);
  expect(await totalRevenue()).toBe(15_000);
});

test("paying for a pay-afterwards session grants no minutes, and pennies are waived", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  const session = await db.consultingSession.create({
    data: {
      clientId: client.id,
      service: "web-development",
      status: "completed",
      billing: "afterwards",
      minutes: 30,
      priceCents: 7500,
      createdAt: now(),
    },
  });
  const bill = (priceCents: number) =>
    transact((tx) => billAfterwards(tx, { actor: SYSTEM, session, minutes: 11, priceCents }));
  expect(await bill(49)).toBeNull();
  const { id } = (await bill(2750))!;
  expect(await db.consultingSession.findFirst()).toMatchObject({ orderId: id });
  expect(await mailSubjects(client)).toEqual(["Invoice INV-00001 from Hourbank"]);

  await stripe.pay(await checkout(id));
  await receiveAll(stripe);
  expect(await totalRevenue()).toBe(2750);
  expect(await db.lot.count()).toBe(0);
});

test("after a restore, what Stripe took is found and can be matched to its client", async () => {
  const stripe = await freshShop();
  const backupTime = now();
  const client = await makeClient();
  const kept = await checkout(await order(client, "hours-1"));
  const lostOrder = await order(client, "package-starter", { service: "ai-integration" });
  const lost = await checkout(lostOrder);
  await Promise.all([stripe.pay(kept), stripe.pay(lost)]);
  await stripe.refundInDashboard(stripe.sessions.get(kept)!.payment_intent!, 7500);
  await db.paymentAttempt.deleteMany();
  await db.order.delete({ where: { id: lostOrder } });

  expect(await recoverFromStripe(backupTime)).toEqual({ payments: 2, unmatched: 1 });
  expect(await recoverFromStripe(backupTime)).toEqual({ payments: 0, unmatched: 0 });
  expect(await minutesOf(client)).toBe(30);
  expect(await flagMessages()).toEqual([expect.stringContaining("$949.05")]);
  const stray = await db.payment.findFirstOrThrow({ where: { orderId: null } });
  const bought = { service: "ai-integration", product: "package-starter" } as const;
  expect(readClues(stray.reference)).toEqual({ buyer: client.email, ...bought });

  const match = { actor: SYSTEM, paymentId: stray.id, email: client.email, ...bought };
  await expect(matchPayment({ ...match, email: "no@example.com" })).rejects.toThrow(
    "No client has the address",
  );
  await matchPayment(match);
  await expect(matchPayment(match)).rejects.toThrow("already belongs");
  await receiveAll(stripe);
  expect(await minutesOf(client)).toBe(330);
  expect(await revenueCents(client.id)).toBe(7500 + 94_905);
  expect(await flagMessages()).toEqual([]);
  expect(await checkIntegrity()).toEqual([]);
});

test("the admin's list is searched, filtered and summed", async () => {
  const stripe = await freshShop();
  const refunded = await sell("hours-1", stripe);
  const disputed = await sell("hours-2", stripe);
  await refundPayment({ actor: SYSTEM, paymentId: refunded.paymentId, amountCents: 1000 });
  await stripe.openDispute(disputed.intent);
  await receiveAll(stripe);
  await configure("billing", { offerInvoice: true });
  const zoe = await makeClient({ firstName: "Zoë" });
  const invoiced = { actor: asPerson(zoe), product: "hours-3", testMode: false };
  await placeOrder({ ...invoiced, service: "crm-solutions", method: "invoice" });

  async function hoursFound(query: Partial<OrderQuery>): Promise<number[]> {
    const { rows } = await listOrders(SYSTEM, { search: "", page: 1, ...query });
    return rows.map(({ minutes }) => minutes / 60);
  }
  expect(await hoursFound({})).toEqual([3, 2, 1]);
  expect(await hoursFound({ status: "paid" })).toEqual([2, 1]);
  expect(await hoursFound({ status: "refunded" })).toEqual([1]);
  expect(await hoursFound({ status: "disputed" })).toEqual([2]);
  expect(await hoursFound({ method: "invoice", service: "crm-solutions" })).toEqual([3]);
  expect(await hoursFound({ search: "ZOË client" })).toEqual([3]);
  expect(await hoursFound({ search: "r-2" })).toEqual([2]);
  expect(await hoursFound({ search: "INV-00001" })).toEqual([3]);
  expect(await hoursFound({ search: refunded.intent })).toEqual([1]);
  expect(await hoursFound({ search: disputed.order.id })).toEqual([2]);
  expect(await hoursFound({ search: "R-00099" })).toEqual([]);
  expect(await hoursFound({ search: "%" })).toEqual([]);
  expect(await paymentTotals(SYSTEM)).toEqual({
    receivedCents: 45_000,
    refundedCents: 1000,
    invoicedCents: 45_000,
    unmatchedCount: 0,
    testKeyCount: 0,
  });
});

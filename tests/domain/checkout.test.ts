import { expect, onTestFinished, test, vi } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { markCancelled } from "~/domain/orders/cancel.server";
import { confirmCheckout, findPurchase } from "~/domain/payments/checkout-return.server";
import { startCheckout } from "~/domain/payments/checkout.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { whileSomeoneWaits } from "~/domain/payments/stripe-calls.server";
import { sweepCheckouts } from "~/domain/payments/sweep.server";
import { receiveStripeEvent } from "~/domain/reconciliation/webhook.server";
import { readFact } from "~/domain/settings/facts.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { checkout, makeClient, order } from "../../sandbox/samples/factories";
import { freshShop } from "../support/domain";
import { flagMessages, mailSubjects, minutesOf, receive, receiveAll } from "../support/payments";

/** A client who has reached Stripe's page for five hours. */
async function atCheckout(product = "package-starter") {
  const stripe = await freshShop();
  const client = await makeClient();
  const orderId = await order(client, product);
  return { stripe, client, orderId, sessionId: await checkout(orderId) };
}

test("a webhook that arrives twice while the return page loads grants once", async () => {
  const { stripe, client, sessionId } = await atCheckout();
  await stripe.pay(sessionId);
  const [outcome] = await Promise.all([
    confirmCheckout(asPerson(client), sessionId),
    receiveAll(stripe),
    receiveAll(stripe),
  ]);

  expect(outcome).toMatchObject({ state: "paid", purchase: { minutes: 300, priceCents: 71_250 } });
  expect(await minutesOf(client)).toBe(300);
  expect(await db.payment.count()).toBe(1);
  expect(await db.billingDocument.count()).toBe(1);
  expect(await mailSubjects(client)).toEqual(["Receipt R-00001 from Hourbank"]);
  expect((await readFact(db, "webhooks"))?.stripeAt).toEqual(expect.any(String));
});

test("the success address of an unpaid checkout grants nothing, and it can still be paid", async () => {
  const { stripe, client, orderId, sessionId } = await atCheckout();
  expect(await confirmCheckout(asPerson(client), sessionId)).toEqual({ state: "unpaid", orderId });
  expect(await findPurchase(asPerson(client), sessionId)).toBeNull();
  expect(await minutesOf(client)).toBe(0);

  await stripe.pay(sessionId);
  expect(await confirmCheckout(asPerson(client), sessionId)).toMatchObject({ state: "paid" });
  expect(await minutesOf(client)).toBe(300);
});

test("a minute session is reserved for a pending session", async () => {
  const { stripe, sessionId } = await atCheckout("minutes-30");
  await stripe.pay(sessionId);
  await receiveAll(stripe);
  const session = await db.consultingSession.findFirstOrThrow();
  expect(session).toMatchObject({ status: "pending", minutes: 30, priceCents: 7500 });
  expect(await db.lot.findFirst()).toMatchObject({ totalMinutes: 30, reservedMinutes: 30 });
  expect(await findPurchase(SYSTEM, sessionId)).toMatchObject({ unscheduledSessionId: session.id });
});

test("another client can neither see, pay nor cancel the order", async () => {
  const { stripe, orderId, sessionId } = await atCheckout();
  const other = await makeClient();
  const theirs = { actor: asPerson(other), orderId, cancelPath: "/" };
  const notFound = { code: "not_found" };
  await expect(startCheckout(theirs)).rejects.toMatchObject(notFound);
  await expect(cancelOrder(theirs)).rejects.toMatchObject(notFound);

  await stripe.pay(sessionId);
  await receiveAll(stripe);
  await expect(confirmCheckout(asPerson(other), sessionId)).rejects.toMatchObject(notFound);
  expect(await findPurchase(asPerson(other), sessionId)).toBeNull();
});

test("an event is not believed: it must be signed, and Stripe must agree", async () => {
  const { stripe, client, sessionId } = await atCheckout();
  const object = { ...stripe.sessions.get(sessionId), status: "complete", payment_status: "paid" };
  const event = { id: "evt_1", type: "checkout.session.completed", data: { object } };
  const { body, signature } = stripe.sign(event);
  const refusal = "The signature is not valid.";
  await expect(receiveStripeEvent(Buffer.from(body), "")).rejects.toThrow(refusal);
  await expect(receiveStripeEvent(Buffer.from(`${body} `), signature)).rejects.toThrow(refusal);
  expect(await readFact(db, "webhooks")).toBeNull();

  await receive(stripe, event);
  await receive(stripe, { ...event, data: { object: { ...object, id: "cs_test_unknown" } } });
  await receive(stripe, { ...event, type: "customer.created" });
  expect(await minutesOf(client)).toBe(0);
  expect(await db.payment.count()).toBe(0);
});

test("a bank payment blocks other ways to pay, and grants when it arrives", async () => {
  const { stripe, client, orderId, sessionId } = await atCheckout();
  await stripe.payLater(sessionId);
  expect(await confirmCheckout(asPerson(client), sessionId)).toEqual({
    state: "processing",
    orderId,
  });
  await expect(checkout(orderId)).rejects.toThrow("under way");
  await expect(markOrderPaid({ actor: SYSTEM, orderId })).rejects.toThrow("under way");
  await expect(cancelOrder({ actor: SYSTEM, orderId })).rejects.toThrow("under way");
  expect(await minutesOf(client)).toBe(0);

  await stripe.settleDelayed(sessionId, "succeeded");
  await receiveAll(stripe);
  expect(await minutesOf(client)).toBe(300);
});

test("a failed bank payment is mailed once, and the order can be paid again", async () => {
  const { stripe, client, orderId, sessionId } = await atCheckout();
  await stripe.payLater(sessionId);
  await stripe.settleDelayed(sessionId, "failed");
  await receiveAll(stripe);
  expect(await confirmCheckout(asPerson(client), sessionId)).toEqual({ state: "failed", orderId });
  expect(await mailSubjects(client)).toEqual(["Your payment did not go through"]);

  await stripe.pay(await checkout(orderId));
  await receiveAll(stripe);
  expect(await minutesOf(client)).toBe(300);
});

test("a double click shares a checkout, and a later retry expires it", async () => {
  const { stripe, orderId, sessionId } = await atCheckout();
  expect(await checkout(orderId)).toBe(sessionId);
  setClock(fromNow(MINUTE_MS));
  const [retry, twin] = await Promise.all([checkout(orderId), checkout(orderId)]);
  expect(twin).toBe(retry);
  expect([...stripe.sessions.values()].map(({ status }) => status)).toEqual(["expired", "open"]);
});

test("marking an order paid finds that Stripe has just been paid", async () => {
  const { stripe, client, orderId, sessionId } = await atCheckout();
  await stripe.pay(sessionId);
  await expect(markOrderPaid({ actor: SYSTEM, orderId })).rejects.toThrow("already paid");
  expect(await db.payment.findMany()).toMatchObject([{ method: "stripe" }]);
  expect(await minutesOf(client)).toBe(300);
});

test("cancelling an order closes its checkout", async () => {
  const { stripe, orderId, sessionId } = await atCheckout();
  await cancelOrder({ actor: SYSTEM, orderId });
  expect(stripe.sessions.get(sessionId)?.status).toBe("expired");
  await expect(checkout(orderId)).rejects.toThrow("already cancelled");
});

test("money for a cancelled order is recorded and flagged", async () => {
  const { stripe, client, orderId, sessionId } = await atCheckout();
  await transact(async (tx) => markCancelled(tx, SYSTEM, await tx.order.findFirstOrThrow()));
  await stripe.pay(sessionId);
  await receiveAll(stripe);
  await receiveAll(stripe);

  expect(await confirmCheckout(asPerson(client), sessionId)).toEqual({
    state: "unapplied",
    orderId,
  });
  expect(await flagMessages()).toEqual([
    "Stripe took $712.50 for an order that was cancelled. No minutes were granted.",
  ]);
  expect(await minutesOf(client)).toBe(0);
  expect(await checkIntegrity()).toEqual([]);
});

test.each([
  [{ amount_total: 100 }, "$1.00 for an order of $712.50"],
  [{ currency: "eur" }, "in EUR"],
])("a payment with %o does not settle the order", async (difference, objection) => {
  const { stripe, client, sessionId } = await atCheckout();
  Object.assign(stripe.sessions.get(sessionId)!, difference);
  await stripe.pay(sessionId);
  await receiveAll(stripe);
  expect(await flagMessages()).toEqual([expect.stringContaining(objection)]);
  expect(await minutesOf(client)).toBe(0);
});

test("the sweep grants without a webhook, and expires a cancelled order's checkout", async () => {
  const { stripe, client, sessionId } = await atCheckout();
  const where = { id: await order(client, "hours-1") };
  const unwanted = await checkout(where.id);
  await transact(async (tx) =>
    markCancelled(tx, SYSTEM, await tx.order.findFirstOrThrow({ where })),
  );
  const forgotten = await checkout(await order(client, "hours-2"));
  stripe.sessions.delete(forgotten);
  await stripe.pay(sessionId);

  await sweepCheckouts();
  expect(await minutesOf(client)).toBe(300);
  expect(stripe.sessions.get(unwanted)?.status).toBe("expired");
  expect(await db.paymentAttempt.count({ where: { status: "open" } })).toBe(0);
});

test.each([500, 429] as const)("when Stripe answers %i, the buyer can try again", async (mode) => {
  const stripe = await freshShop();
  const client = await makeClient();
  const orderId = await order(client, "hours-1");
  stripe.fail({ mode });
  await expect(checkout(orderId)).rejects.toMatchObject({ code: "unavailable" });

  stripe.fail(null);
  expect(await order(client, "hours-1")).toBe(orderId);
  await stripe.pay(await checkout(orderId));
  await receiveAll(stripe);
  expect(await minutesOf(client)).toBe(60);
});

test("nobody waits 15 seconds for a Stripe that never answers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const onFailure = vi.fn();
  whileSomeoneWaits(() => new Promise(() => undefined)).catch(onFailure);
  await vi.advanceTimersByTimeAsync(14_000);
  expect(onFailure).toHaveBeenCalledWith(expect.objectContaining({ code: "unavailable" }));
});

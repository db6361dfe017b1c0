import { expect, onTestFinished, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { sweepCheckouts } from "~/domain/payments/sweep.server";
import { removeForeignPayment } from "~/domain/reconciliation/foreign-payments.server";
import { recoverFromStripe } from "~/domain/reconciliation/recover.server";
import {
  flagTestKeyPayments,
  takeOutTestKeyPayments,
} from "~/domain/reconciliation/test-keys.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { sweepRefunds } from "~/domain/refunds/sweep.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { checkCheckouts, checkStripe } from "~/domain/system/health/stripe-checks.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { env, loadEnv } from "~/platform/env.server";
import { stripeClient } from "~/platform/stripe.server";
import { buy, checkout, makeClient, order } from "../../sandbox/samples/factories";
import { startStripeStandIn, type StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { freshShop } from "../support/domain";
import { spendMinutes } from "../support/history";
import { flagMessages, minutesOf, receiveAll, sell, totalRevenue } from "../support/payments";
import { balanceOf, book, elapse } from "../support/sessions";

/** A $900 sale that something else makes on the same Stripe account. */
async function sellElsewhere(stripe: StripeStandIn, metadata: Record<string, string>) {
  const price_data = { currency: "usd", unit_amount: 90_000, product_data: { name: "Course" } };
  const { id } = await (
    await stripeClient()
  ).v1.checkout.sessions.create({
    mode: "payment",
    line_items: [{ quantity: 1, price_data }],
    managed_payments: { enabled: false },
    success_url: "https://other.example/done",
    metadata,
  });
  await stripe.pay(id);
  return stripe.sessions.get(id)!;
}

/** Restarts the site with live keys, which see nothing that was made with the test keys. */
async function goLive(): Promise<StripeStandIn> {
  const live = await startStripeStandIn({ livemode: true });
  onTestFinished(() => live.close());
  loadEnv({ ...live.env, DATA_DIR: env().DATA_DIR, APP_URL: "https://agency.example.com" });
  return live;
}

function reads(stripe: StripeStandIn): number {
  return stripe.requests.filter(({ method }) => method === "GET").length;
}

test("Stripe's refusal reaches the admin with its cause, until a checkout opens", async () => {
  const stripe = await freshShop();
  const orderId = await order(await makeClient(), "hours-1");
  stripe.fail({ mode: 400, method: "POST" });
  await expect(checkout(orderId)).rejects.toThrow("The payment service refused our request.");

  const cause = expect.stringContaining("cannot currently make live charges");
  expect(await flagMessages()).toEqual([cause]);
  expect(await checkCheckouts()).toMatchObject({ status: "failing", detail: cause });

  stripe.fail(null);
  await checkout(orderId);
  expect(await flagMessages()).toEqual([]);
  expect(await checkCheckouts()).toMatchObject({ status: "ok" });
});

const TRACE = {
  orderId: "unknown",
  buyer: "buyer@example.com",
  service: "web-development",
  product: "hours-1",
  minutes: "60",
  test: "false",
};

test("only this site's own checkouts are booked, those of release 1.0 included", async () => {
  const stripe = await freshShop();
  const others: Record<string, string>[] = [
    {},
    { orderId: "1042" },
    { ...TRACE, hourbankSite: "staging" },
  ];
  for (const metadata of others) {
    const { payment_intent } = await sellElsewhere(stripe, metadata);
    await stripe.refundInDashboard(payment_intent!, 100);
  }
  await receiveAll(stripe);
  await recoverFromStripe(fromNow(-DAY_MS));
  expect([await db.payment.count(), await flagMessages()]).toEqual([0, []]);

  await sellElsewhere(stripe, TRACE);
  await receiveAll(stripe);
  const { id: paymentId } = await db.payment.findFirstOrThrow();
  await expect(removeForeignPayment({ actor: SYSTEM, paymentId })).rejects.toThrow("this site");
});

test("another app's sale that is already in the books can be removed", async () => {
  const stripe = await freshShop();
  await fulfilCheckout((await sellElsewhere(stripe, {})).id);
  expect(await totalRevenue()).toBe(90_000);

  // Sent twice, as after a lost answer.
  const removal = {
    actor: { ...SYSTEM, submissionKey: "form" },
    paymentId: (await db.payment.findFirst())!.id,
  };
  await removeForeignPayment(removal);
  await removeForeignPayment(removal);
  await receiveAll(stripe);
  expect([await totalRevenue(), await flagMessages()]).toEqual([0, []]);
});

test("a site with no new sales makes under 3,000 reads a month, with disputes open", async () => {
  const stripe = await freshShop();
  stripe.now = now;
  await sweepRefunds();
  expect(reads(stripe)).toBe(0);
  for (let count = 0; count < 3; count++) {
    await stripe.openDispute((await sell("hours-1", stripe)).intent);
  }
  await receiveAll(stripe);
  setClock(fromNow(40 * DAY_MS));

  stripe.requests.length = 0;
  for (let minutes = 0; minutes < 24 * 60; minutes += 5) {
    await Promise.all([sweepCheckouts(), sweepRefunds()]);
    elapse(5);
  }
  expect(reads(stripe)).toBeGreaterThan(0);
  expect(reads(stripe) * 31).toBeLessThan(3000);
});

test("a sweep that keeps failing backs off all the same", async () => {
  const stripe = await freshShop();
  await sell("hours-1", stripe);
  setClock(fromNow(DAY_MS));
  stripe.fail({ mode: 400, path: "/v1/disputes" });
  await expect(sweepRefunds()).rejects.toThrow("cannot currently");

  stripe.requests.length = 0;
  elapse(5);
  await expect(sweepRefunds()).rejects.toThrow("cannot currently");
  expect(reads(stripe)).toBe(0);
});

test("open checkouts share one read a minute, and a late payment is found by the next", async () => {
  const stripe = await freshShop();
  stripe.now = now;
  const client = await makeClient();
  const paidLate = await checkout(await order(client, "hours-1"));
  await checkout(await order(client, "hours-2"));
  elapse(58);
  await sweepCheckouts();
  expect(reads(stripe)).toBe(1);

  await stripe.pay(paidLate);
  elapse(1);
  await sweepCheckouts();
  expect(await minutesOf(client)).toBe(60);
});

test("a bank payment is asked about hourly once it is old", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  const sessionId = await checkout(await order(client, "hours-1"));
  await stripe.payLater(sessionId);
  await receiveAll(stripe);
  setClock(fromNow(DAY_MS));

  stripe.requests.length = 0;
  for (let minutes = 0; minutes < 60; minutes++) {
    await sweepCheckouts();
    elapse(1);
  }
  expect(reads(stripe)).toBe(1);
  await stripe.settleDelayed(sessionId, "succeeded");
  await sweepCheckouts();
  expect(await minutesOf(client)).toBe(60);
});

test("after going live, test-key payments are flagged and can leave the books", async () => {
  const stripe = await freshShop();
  const trial = await sell("hours-2", stripe);
  await spendMinutes(trial.client, 30);
  await book(trial.client, 30);
  const mixed = await sell("quick-15", stripe);
  const leftOpen = await order(mixed.client, "hours-1");
  await checkout(leftOpen);
  await flagTestKeyPayments();
  expect([await flagMessages(), (await checkStripe()).status]).toEqual([[], "warning"]);
  await expect(takeOutTestKeyPayments(SYSTEM)).rejects.toThrow("live Stripe key");

  elapse(5);
  const live = await goLive();
  await buy(mixed.client, "hours-1", { stripe: live });
  await spendMinutes(mixed.client, 20);
  await flagTestKeyPayments();
  expect((await checkStripe()).status).toBe("ok");
  expect(await flagMessages()).toEqual([expect.stringMatching(/2 payments .*\$337\.50/)]);
  const refund = refundPayment({ actor: SYSTEM, paymentId: trial.paymentId });
  await expect(refund).rejects.toThrow("test keys, which are no longer set");

  const timer = { actor: SYSTEM, sessionId: await book(trial.client, 15, fromNow(DAY_MS)) };
  await startTimer(timer);
  await expect(takeOutTestKeyPayments(SYSTEM)).rejects.toThrow("Stop the timer");
  elapse(5);
  await stopTimer(timer);

  expect(await takeOutTestKeyPayments(SYSTEM)).toBe(2);
  expect([await totalRevenue(), await flagMessages()]).toEqual([15_000, []]);
  expect(await trial.lot()).toMatchObject({ isTest: true, totalMinutes: 35, reservedMinutes: 0 });
  expect(await mixed.lot()).toMatchObject({ isTest: false, voidedAt: expect.any(Date) });
  expect(await balanceOf(mixed.client)).toMatchObject({ availableMinutes: 55 });
  expect(await checkIntegrity()).toEqual([]);
});

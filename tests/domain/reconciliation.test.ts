import { expect, onTestFinished, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { resolveFlag } from "~/domain/audit/flags.server";
import { chargeCards } from "~/domain/cards/charge.server";
import { adminOrder } from "~/domain/payments/details.server";
import { reconcile } from "~/domain/reconciliation/daily/job.server";
import {
  askForReconciliation,
  reconciliationStatus,
} from "~/domain/reconciliation/daily/status.server";
import { removeForeignPayment } from "~/domain/reconciliation/foreign-payments.server";
import { looseEnds } from "~/domain/reports/month-end/loose-ends.server";
import { startRetainer } from "~/domain/retainers/start.server";
import { noteFact } from "~/domain/settings/facts.server";
import { checkReconciliation } from "~/domain/system/health/reconciliation-check.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { env, loadEnv } from "~/platform/env.server";
import { saveCard } from "../../sandbox/samples/cards";
import { checkout, configure, makeClient, order } from "../../sandbox/samples/factories";
import { startStripeStandIn, type StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { freshDatabase } from "../support/domain";
import { flagMessages, minutesOf, receiveAll, sell } from "../support/payments";
import { checkNow, reads, runJob, seedPayments, shop, status } from "../support/reconciliation";
import { elapse } from "../support/sessions";

const DAY = 24 * 60;

async function fees() {
  const rows = await db.stripeFee.findMany({ orderBy: [{ countsOn: "asc" }, { kind: "desc" }] });
  return rows.map(({ kind, amountCents, countsOn }) => [kind, amountCents, countsOn]);
}

function chargeOf(stripe: StripeStandIn, intent: string) {
  return [...stripe.charges.values()].find(({ payment_intent }) => payment_intent === intent)!;
}

test("without a key there is no check", async () => {
  await freshDatabase();
  await reconcile();
  expect([await db.fact.count(), await reconciliationStatus(SYSTEM, "UTC")]).toEqual([0, null]);
  await expect(askForReconciliation(SYSTEM, "UTC")).rejects.toThrow("not set up");
});

test("it runs once a day, and a fee that was late counts on its payment's day", async () => {
  const stripe = await shop();
  stripe.areFeesLate = true;
  await sell("hours-1", stripe);
  expect((await runJob()).last).toBeNull();
  elapse(10);
  expect((await runJob()).last).toMatchObject({ compared: 1, repaired: 0 });

  stripe.areFeesLate = false;
  reads(stripe);
  elapse(DAY - 1);
  await runJob();
  expect([reads(stripe), await fees()]).toEqual([0, []]);
  elapse(1);
  await runJob();
  expect([reads(stripe), await fees()]).toEqual([4, [["payment", 465, "2027-03-31"]]]);
  expect(await flagMessages()).toEqual([]);
});

test("whoever closes the books is told of the open days' unread fees", async () => {
  const stripe = await shop();
  await sell("hours-1", stripe);
  elapse(DAY);
  await sell("hours-1", stripe);
  elapse(DAY);
  const open = async (through: string) =>
    (await looseEnds(SYSTEM, through)).map(({ what }) => what);
  expect(await open("2027-03-30")).toEqual([]);
  expect(await open("2027-04-01")).toEqual(["2 unread Stripe fees"]);
  await configure("books", { closedThrough: "2027-03-31" });
  expect(await open("2027-04-01")).toEqual(["1 unread Stripe fee"]);
  await checkNow();
  expect(await open("2027-04-01")).toEqual([]);
});

test("a fee read after the books closed counts on the first open day, and stays there", async () => {
  const stripe = await shop();
  await sell("hours-1", stripe);
  elapse(5 * DAY);
  await configure("books", { closedThrough: "2027-03-31" });
  await checkNow();
  await configure("books", { closedThrough: null });
  await checkNow();
  expect(await fees()).toEqual([["payment", 465, "2027-04-01"]]);
});

test("fees in the balance's currency are converted, and an old payment's dispute has its own day", async () => {
  const stripe = await shop();
  stripe.settlement = { currency: "jpy", rate: 1.5 };
  const sale = await sell("hours-1", stripe);
  await checkNow();
  for (let month = 0; month < 2; month++) {
    elapse(40 * DAY);
    await runJob();
  }
  await stripe.closeDispute(await stripe.openDispute(sale.intent), "lost");
  expect(await checkNow()).toMatchObject({ differences: 0, last: { repaired: 1 } });

  expect((await adminOrder(SYSTEM, sale.order.id)).payments[0]!.fees).toMatchObject([
    { amountCents: 455, balanceCents: 683, balanceCurrency: "jpy", countsOn: "2027-03-31" },
    { amountCents: 1000, balanceCents: 1500, kind: "dispute", countsOn: "2027-06-19" },
  ]);
  expect(await minutesOf(sale.client)).toBe(0);
});

test("a payment and a refund that no webhook announced are recorded, and others' sales are not", async () => {
  const stripe = await shop();
  const client = await makeClient();
  const sessionId = await checkout(await order(client, "hours-2"));
  await stripe.pay(sessionId);
  const intent = stripe.sessions.get(sessionId)!.payment_intent!;
  await stripe.refundInDashboard(intent, 15_000);
  const ours = chargeOf(stripe, intent);
  const ofRelease1 = { ...ours.metadata };
  delete ofRelease1.hourbankSite;
  for (const [index, metadata] of [
    {},
    ofRelease1,
    { ...ours.metadata, hourbankSite: "other" },
  ].entries()) {
    const id = `ch_${index}`;
    stripe.charges.set(id, { ...ours, id, payment_intent: `pi_${index}`, metadata });
  }

  expect((await checkNow()).last).toMatchObject({ compared: 1, repaired: 1 });
  expect([await minutesOf(client), await db.payment.count()]).toEqual([60, 1]);
  expect([await flagMessages(), await fees()]).toEqual([[], [["payment", 900, "2027-03-31"]]]);
  expect(await checkIntegrity()).toMatchObject([]);
});

test("a saved card's charge whose answer was lost is recorded, with its fee", async () => {
  const stripe = await shop();
  const client = await makeClient();
  const rollover = { rolloverMonths: 0, rolloverCapMinutes: null };
  await startRetainer({
    ...{ actor: SYSTEM, client: client.clientId, name: "Care", method: "invoice" },
    ...{ poNumber: null, needsReview: false, startsOn: "2027-03-31", renewalDay: null },
    terms: { service: null, feeCents: 100_000, minutes: 600, overageRateCents: 0, ...rollover },
  });
  await saveCard(stripe, client);
  stripe.fail({ mode: "lose-reply", method: "POST" });
  await Promise.allSettled([chargeCards()]);
  stripe.fail(null);
  expect(await db.payment.count()).toBe(0);

  expect(await checkNow()).toMatchObject({ differences: 0, last: { repaired: 1 } });
  expect(await db.order.findMany()).toMatchObject([{ status: "paid" }]);
  expect(await fees()).toEqual([["payment", 2930, "2027-03-31"]]);
});

test("each difference is flagged once, stays dealt with, and clears when it has gone", async () => {
  const stripe = await shop();
  const sale = await sell("hours-1", stripe);
  const refundId = await stripe.refundInDashboard(sale.intent, 1000);
  const disputeId = await stripe.openDispute(sale.intent, { amount: 5000 });
  await stripe.closeDispute(disputeId, "won");
  await receiveAll(stripe);
  const [charge, refund] = [chargeOf(stripe, sale.intent), stripe.refunds.get(refundId)!];
  const dispute = stripe.disputes.get(disputeId)!;

  const cases: [object, object, string][] = [
    [charge, { amount: 14_000 }, "is for $140.00 in Stripe"],
    [charge, { currency: "eur" }, "is for €150.00 in Stripe"],
    [charge, { status: "failed" }, "counts as succeeded here, but as failed in Stripe"],
    [
      charge,
      { payment_intent: null },
      `payment of $150.00 (${sale.intent}) that Stripe does not know`,
    ],
    [refund, { amount: 2000 }, `refund of $10.00 (${refundId}) is for $20.00`],
    [refund, { status: "pending" }, "but as pending in Stripe"],
    [refund, { payment_intent: null }, "The client may not have had the money"],
    [dispute, { amount: 6000 }, `dispute of $50.00 (${disputeId}) is for $60.00`],
    [dispute, { status: "lost" }, "counts as won here, but as lost"],
    [dispute, { payment_intent: null }, "what became of the dispute"],
  ];
  for (const [object, change, words] of cases) {
    const before = { ...object };
    Object.assign(object, change);
    elapse(DAY);
    await checkNow();
    expect(await flagMessages()).toEqual([expect.stringContaining(words)]);
    Object.assign(object, before);
  }

  charge.amount = 14_000;
  await checkNow();
  const flag = await db.flag.findFirstOrThrow();
  expect(flag.path).toBe(`/admin/payments/${sale.order.id}`);
  expect(checkReconciliation(await checkNow(), "UTC")).toMatchObject({ status: "warning" });
  expect(await db.flag.findMany()).toEqual([flag]);
  await resolveFlag({ actor: SYSTEM, flagId: flag.id });
  expect(checkReconciliation(await checkNow(), "UTC")).toMatchObject({ status: "ok" });
  charge.amount = 15_000;
  await checkNow();
  expect(await db.flag.count()).toBe(0);
});

test("a charge of ours that cannot be recorded is flagged until it is gone, however old", async () => {
  const stripe = await shop();
  const ours = chargeOf(stripe, (await sell("hours-1", stripe)).intent);
  stripe.charges.set("ch_1", { ...ours, id: "ch_1", payment_intent: "pi_1" });
  for (let month = 0; month < 3; month++) {
    await checkNow();
    elapse(40 * DAY);
  }
  expect(await flagMessages()).toEqual([
    expect.stringContaining("(pi_1) that could not be recorded here"),
  ]);
  stripe.charges.delete("ch_1");
  expect((await checkNow()).differences).toBe(0);
});

test("another app's sale takes its flag and fee along when it is removed", async () => {
  const stripe = await shop();
  const [intent] = await seedPayments(stripe, 1);
  chargeOf(stripe, intent!).amount = 9000;
  expect((await checkNow()).differences).toBe(1);
  const { id: paymentId } = await db.payment.findFirstOrThrow();
  await removeForeignPayment({ actor: SYSTEM, paymentId });
  expect(await flagMessages()).toEqual([]);
  await checkNow();
  expect([await flagMessages(), await fees(), await db.payment.count()]).toEqual([[], [], 0]);
});

test("old payments get their fees a few pages at a time, and an outage loses no ground", async () => {
  const stripe = await shop();
  await seedPayments(stripe, 1050, fromNow(-400 * DAY_MS));
  await askForReconciliation(SYSTEM, "UTC");
  await reconcile();
  expect([reads(stripe), await db.stripeFee.count()]).toEqual([11, 1000]);

  stripe.fail({ mode: 429 });
  expect(checkReconciliation(await runJob(), "UTC").status).toBe("warning");
  stripe.fail(null);
  reads(stripe);
  await runJob();
  expect(reads(stripe)).toBe(0);
  elapse(60);
  expect(await runJob()).toMatchObject({ problem: null, last: { compared: 1050 } });
  expect([reads(stripe), await db.stripeFee.count()]).toEqual([3, 1050]);
});

test("after long downtime it goes on from its last check, and after a restore it waits", async () => {
  const stripe = await shop();
  await checkNow();
  await seedPayments(stripe, 1);
  elapse(90 * DAY);
  const at = now().toISOString();
  const restored = (stripeUncheckedSince: string | null) =>
    transact((tx) =>
      noteFact(tx, "lastRestore", { restoredAt: at, backedUpAt: at, stripeUncheckedSince }),
    );
  await restored(at);
  await runJob();
  await expect(checkNow()).rejects.toThrow("since the restore");
  expect(await fees()).toEqual([]);
  await restored(null);
  await runJob();
  expect(await fees()).toEqual([["payment", 320, "2027-03-31"]]);
});

test("a restricted key compares without fees, or is flagged, until it may read", async () => {
  const stripe = await shop();
  await seedPayments(stripe, 1, fromNow(-400 * DAY_MS));
  stripe.fail({ mode: 403, path: "/v1/balance_transactions" });
  expect(await checkNow()).toMatchObject({ last: { compared: 1 }, problem: { stopsIt: false } });
  expect(await fees()).toEqual([]);

  stripe.fail({ mode: 403, path: "/v1/disputes" });
  expect(checkReconciliation(await checkNow(), "UTC").status).toBe("failing");
  expect(await flagMessages()).toEqual([expect.stringContaining("required permissions")]);
  stripe.fail(null);
  expect((await checkNow()).problem).toBeNull();
  expect([await flagMessages(), await db.stripeFee.count()]).toEqual([[], 1]);
});

test("another account's key flags a hundred payments within the day's reads, and live keys none", async () => {
  const stripe = await shop();
  await seedPayments(stripe, 102, fromNow(-400 * DAY_MS));
  stripe.charges.clear();
  expect((await checkNow()).progress).toContain("a day's share");
  expect(reads(stripe)).toBe(150);
  await expect(checkNow()).rejects.toThrow("cannot start now");
  elapse(DAY);
  expect((await runJob()).differences).toBe(100);
  expect((await flagMessages()).at(-1)).toContain("more than 100 places");

  const live = await startStripeStandIn({ livemode: true });
  onTestFinished(() => live.close());
  loadEnv({ ...live.env, DATA_DIR: env().DATA_DIR, APP_URL: "https://agency.example.com" });
  expect((await status()).last).toBeNull();
  expect((await checkNow()).last).toMatchObject({ compared: 0 });
  expect(await flagMessages()).toEqual([]);
});

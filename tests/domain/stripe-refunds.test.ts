import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { balancesOf } from "~/domain/ledger/balance.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { flagStuckRefunds } from "~/domain/refunds/stuck.server";
import { resendRefunds, sweepRefunds } from "~/domain/refunds/sweep.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { freshShop } from "../support/domain";
import {
  flagMessages,
  mailSubjects,
  minutesOf,
  receiveAll,
  sell,
  totalRevenue,
} from "../support/payments";
import { elapse } from "../support/sessions";

/** Two hours, bought through Stripe for $300. */
async function paidThroughStripe() {
  const stripe = await freshShop();
  const sale = await sell("hours-2", stripe);
  const refund = (amountCents?: number, actor = SYSTEM) =>
    refundPayment({ actor, paymentId: sale.paymentId, amountCents });
  const books = async () => ({
    minutes: await minutesOf(sale.client),
    cents: await totalRevenue(),
  });
  return { stripe, refund, books, ...sale };
}

test("a second tab cannot repeat a refund or a discount that it has not seen", async () => {
  const { stripe, paymentId, lot } = await paidThroughStripe();
  const refund = {
    actor: SYSTEM,
    paymentId,
    amountCents: 7500,
    seenCents: 0,
    seenRefundableCents: 30_000,
  };
  await refundPayment(refund);
  await expect(refundPayment(refund)).rejects.toThrow("$225.00 is now left to refund");

  const discount = { actor: SYSTEM, lotId: (await lot()).id, percent: 10, seenCents: 22_500 };
  await discountLot(discount);
  await expect(discountLot(discount)).rejects.toThrow("The price changed to $202.50 meanwhile");
  expect([...stripe.refunds.values()]).toMatchObject([{ amount: 7500 }, { amount: 2250 }]);
});

test("a refund sent twice, then announced by webhook and sweep, acts once", async () => {
  const { stripe, client, refund, books } = await paidThroughStripe();
  const actor = { ...SYSTEM, submissionKey: "same form" };
  const results = await Promise.all([refund(7500, actor), refund(7500, actor)]);
  await Promise.all([receiveAll(stripe), sweepRefunds()]);

  expect(results).toEqual([
    { isConfirmed: true, isThroughStripe: true },
    { isConfirmed: true, isThroughStripe: true },
  ]);
  const { id } = await db.refund.findFirstOrThrow();
  expect([...stripe.refunds.values()]).toMatchObject([
    { amount: 7500, metadata: { refundId: id } },
  ]);
  expect(await books()).toEqual({ minutes: 90, cents: 22_500 });
  expect((await mailSubjects(client)).slice(1)).toEqual(["Your refund of $75.00"]);
});

test("a refund asked for during an outage is made once when Stripe is back", async () => {
  const { stripe, refund, books } = await paidThroughStripe();
  stripe.fail({ mode: 429 });
  expect(await refund(7500)).toEqual({ isConfirmed: false, isThroughStripe: true });
  await expect(refund(7500)).rejects.toThrow("still waiting for Stripe");
  expect(await books()).toEqual({ minutes: 120, cents: 30_000 });

  stripe.fail(null);
  await Promise.all([resendRefunds(), resendRefunds()]);
  expect(stripe.refunds.size).toBe(1);
  expect(await books()).toEqual({ minutes: 90, cents: 22_500 });
});

test("a refund whose reply was lost is not made again once Stripe forgets its key", async () => {
  const { stripe, refund, books } = await paidThroughStripe();
  stripe.fail({ mode: "lose-reply", method: "POST" });
  expect(await refund(7500)).toEqual({ isConfirmed: false, isThroughStripe: true });
  expect(stripe.refunds.size).toBe(1);

  stripe.fail(null);
  stripe.now = () => fromNow(2 * DAY_MS);
  await resendRefunds();
  expect(stripe.refunds.size).toBe(1);
  expect(await books()).toEqual({ minutes: 90, cents: 22_500 });
});

test("a refund that Stripe refuses changes nothing", async () => {
  const { stripe, intent, refund, books } = await paidThroughStripe();
  await stripe.openDispute(intent);
  await expect(refund()).rejects.toThrow(/Stripe refused.*has been charged back/);
  expect(await db.refund.findMany()).toMatchObject([{ status: "failed", appliedAt: null }]);
  expect(await books()).toEqual({ minutes: 120, cents: 30_000 });
});

test("a refund made in Stripe has the same effect, by webhook or by sweep", async () => {
  const { stripe, intent, books } = await paidThroughStripe();
  await stripe.refundInDashboard(intent, 7500);
  await receiveAll(stripe);
  expect(await books()).toEqual({ minutes: 90, cents: 22_500 });
  await stripe.refundInDashboard(intent);
  await sweepRefunds();
  expect(await books()).toEqual({ minutes: 0, cents: 0 });
});

test("a refund that fails weeks later is undone, and can be made again", async () => {
  const { stripe, client, refund, books, lot } = await paidThroughStripe();
  await refund();
  await stripe.setRefundStatus([...stripe.refunds.keys()][0]!, "failed");
  setClock(fromNow(29 * DAY_MS));
  await sweepRefunds();
  await receiveAll(stripe);

  expect(await books()).toEqual({ minutes: 120, cents: 30_000 });
  expect(await lot()).toMatchObject({ priceCents: 30_000 });
  expect(await flagMessages()).toEqual([expect.stringContaining("refund of $300.00 failed")]);
  expect((await mailSubjects(client)).at(-1)).toBe("Your refund of $300.00 did not go through");
  await refund();
  expect(await books()).toEqual({ minutes: 0, cents: 0 });
});

test("a pending discount counts at once, and is followed however long it takes", async () => {
  const { stripe, books, lot } = await paidThroughStripe();
  stripe.nextRefundStatus = "pending";
  await discountLot({ actor: SYSTEM, lotId: (await lot()).id, percent: 10 });
  await receiveAll(stripe);
  expect(await books()).toEqual({ minutes: 120, cents: 27_000 });

  await stripe.setRefundStatus([...stripe.refunds.keys()][0]!, "canceled");
  setClock(fromNow(60 * DAY_MS));
  await sweepRefunds();
  expect(await books()).toEqual({ minutes: 120, cents: 30_000 });
});

test("a dispute freezes the hours until it is won", async () => {
  const { stripe, client, intent, refund, books } = await paidThroughStripe();
  const disputeId = await stripe.openDispute(intent);
  await receiveAll(stripe);
  expect(await balancesOf(db, client.id)).toMatchObject([{ availableMinutes: 0 }]);
  expect(await flagMessages()).toEqual([expect.stringContaining("$300.00 is disputed")]);
  await expect(refund()).rejects.toThrow("disputed");

  await stripe.closeDispute(disputeId, "won");
  setClock(fromNow(60 * DAY_MS));
  await sweepRefunds();
  expect(await balancesOf(db, client.id)).toMatchObject([{ availableMinutes: 120 }]);
  expect(await books()).toEqual({ minutes: 120, cents: 30_000 });
  expect(await flagMessages()).toEqual([]);
});

test("a lost dispute counts as a refund, until it is won on appeal", async () => {
  const { stripe, intent, books, lot } = await paidThroughStripe();
  const disputeId = await stripe.openDispute(intent, { amount: 10_000 });
  await receiveAll(stripe);
  await stripe.closeDispute(disputeId, "lost");
  await receiveAll(stripe);
  expect(await books()).toEqual({ minutes: 80, cents: 20_000 });
  expect(await lot()).toMatchObject({ frozenAt: null });

  stripe.disputes.get(disputeId)!.status = "won";
  await receiveAll(stripe);
  expect(await books()).toEqual({ minutes: 120, cents: 30_000 });
});

test("a payment can be refunded during an inquiry, until it becomes a chargeback", async () => {
  const { stripe, intent, refund, books } = await paidThroughStripe();
  const disputeId = await stripe.openDispute(intent, { caseType: "inquiry" });
  await receiveAll(stripe);
  expect(await flagMessages()).toEqual([expect.stringContaining("or refund the payment")]);
  await refund(7500);
  expect(await books()).toEqual({ minutes: 90, cents: 22_500 });

  await stripe.escalateDispute(disputeId);
  await receiveAll(stripe);
  expect(await flagMessages()).toEqual([expect.stringContaining("is disputed")]);
  await expect(refund(100)).rejects.toThrow("Wait for the bank");
});

test.each([
  ["resolution", { minutes: 0, cents: 0 }],
  ["block", { minutes: 120, cents: 30_000 }],
] as const)("a dispute prevented by a %s leaves %o", async (caseType, left) => {
  const { stripe, intent, books } = await paidThroughStripe();
  await stripe.openDispute(intent, { caseType });
  await receiveAll(stripe);
  await receiveAll(stripe);
  expect([await books(), await flagMessages()]).toEqual([left, []]);
  expect(await db.dispute.findMany()).toMatchObject([{ status: "prevented" }]);
});

test("a resolution that Stripe reports as a refund counts once, and is flagged till then", async () => {
  const { stripe, intent, books } = await paidThroughStripe();
  const disputeId = await stripe.openDispute(intent, { caseType: "resolution" });
  stripe.disputes.get(disputeId)!.balance_transactions = [];
  await receiveAll(stripe);
  expect(await flagMessages()).toEqual([expect.stringContaining("no money leaving yet")]);

  await stripe.refundInDashboard(intent);
  await sweepRefunds();
  expect([await books(), await flagMessages()]).toEqual([{ minutes: 0, cents: 0 }, []]);
});

test("a resolution that shows as a withdrawal and then as a refund counts once", async () => {
  const { stripe, intent, books } = await paidThroughStripe();
  const disputeId = await stripe.openDispute(intent, { caseType: "resolution", amount: 10_000 });
  await receiveAll(stripe);
  const withdrawals = stripe.disputes.get(disputeId)!.balance_transactions;
  const withdrawal = withdrawals.pop()!;
  await stripe.refundInDashboard(intent, 10_000);
  withdrawals.push(withdrawal);

  await sweepRefunds();
  await sweepRefunds();
  expect([await books(), await flagMessages()]).toEqual([{ minutes: 80, cents: 20_000 }, []]);
});

test("a refund stuck for an hour is flagged until it goes through", async () => {
  const { stripe, refund } = await paidThroughStripe();
  stripe.fail({ mode: 429 });
  await refund();
  elapse(59);
  await flagStuckRefunds();
  expect(await flagMessages()).toEqual([]);
  elapse(2);
  await flagStuckRefunds();
  expect(await flagMessages()).toEqual([expect.stringContaining("has not confirmed a refund")]);

  stripe.fail(null);
  stripe.nextRefundStatus = "pending";
  await resendRefunds();
  await flagStuckRefunds();
  expect(await flagMessages()).toEqual([expect.stringContaining("pending in Stripe")]);
  await stripe.setRefundStatus([...stripe.refunds.keys()][0]!, "succeeded");
  await receiveAll(stripe);
  expect(await flagMessages()).toEqual([]);
});

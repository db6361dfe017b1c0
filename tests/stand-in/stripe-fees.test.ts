import Stripe from "stripe";
import { expect, onTestFinished, test } from "vitest";
import { startStripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

const expand = ["data.balance_transaction"];

async function start() {
  const standIn = await startStripeStandIn();
  onTestFinished(() => standIn.close());
  const { hostname: host, port } = new URL(standIn.url);
  const stripe = new Stripe(standIn.secretKey, { host, port, protocol: "http" }).v1;
  async function sell(unit_amount: number): Promise<string> {
    const price_data = { currency: "usd", unit_amount, product_data: { name: "Hours" } };
    const { id } = await stripe.checkout.sessions.create({
      mode: "payment",
      line_items: [{ quantity: 1, price_data }],
      managed_payments: { enabled: false },
      success_url: "https://agency.example.com/",
    });
    await standIn.pay(id);
    return standIn.sessions.get(id)!.payment_intent!;
  }
  return { standIn, stripe, sell };
}

test("a charge's balance transaction is null at first, then an id, and whole if expanded", async () => {
  const { standIn, stripe, sell } = await start();
  standIn.areFeesLate = true;
  const payment_intent = await sell(10_000);
  const read = async (params = {}) =>
    (await stripe.charges.list({ payment_intent, ...params })).data[0]!.balance_transaction;
  expect(await read({ expand })).toBeNull();

  standIn.areFeesLate = false;
  const id = await read();
  expect(id).toMatch(/^txn_/);
  expect(await read({ expand })).toMatchObject({ id, amount: 10_000, fee: 320, net: 9680 });
  await expect(read({ expand: ["balance_transaction"] })).rejects.toMatchObject({
    statusCode: 400,
  });
});

test("the balance's movements are in its own currency, and no fee comes back", async () => {
  const { standIn, stripe, sell } = await start();
  standIn.settlement = { currency: "eur", rate: 0.9 };
  const intent = await sell(10_000);
  await standIn.refundInDashboard(intent, 1000);
  await stripe.charges.list();
  const disputeId = await standIn.openDispute(intent, { amount: 5000 });
  await standIn.closeDispute(disputeId, "won");

  const all = await stripe.balanceTransactions.list({ limit: 3 }).autoPagingToArray({ limit: 10 });
  expect(all.map((row) => [row.reporting_category, row.amount, row.fee, row.currency])).toEqual([
    ["dispute_reversal", 4500, 0, "eur"],
    ["dispute", -4500, 1500, "eur"],
    ["refund", -900, 0, "eur"],
    ["charge", 9000, 291, "eur"],
  ]);
  const { balance_transactions } = await stripe.disputes.retrieve(disputeId);
  expect(balance_transactions).toEqual([all[1], all[0]]);
});

test("a restricted key's refusal is the SDK's permission error", async () => {
  const { standIn, stripe } = await start();
  standIn.fail({ mode: 403, path: "/v1/charges" });
  await expect(stripe.charges.list()).rejects.toMatchObject({ type: "StripePermissionError" });
});

import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { sum } from "~/domain/basics/numbers";
import { issueCreditNote } from "~/domain/payments/credit-note.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { markOrderPaid, undoPayment } from "~/domain/payments/record-payment.server";
import { receivePayment } from "~/domain/receivables/receive.server";
import { removeForeignPayment } from "~/domain/reconciliation/foreign-payments.server";
import { matchToInvoice } from "~/domain/reconciliation/match-payment.server";
import { takeOutTestKeyPayments } from "~/domain/reconciliation/test-keys.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startReportExport } from "~/domain/transfer/export/report.server";
import { now, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { seedAgency } from "../../sandbox/samples/agency";
import { buy, checkout, makeClient, order, orderByInvoice } from "../../sandbox/samples/factories";
import { seedInvoices } from "../../sandbox/samples/invoices";
import { freshDatabase, freshShop } from "../support/domain";
import { fee, invoice, QUEBEC, taxSiteAt, transfer, VAT } from "../support/invoices";
import { mergeInto } from "../support/merging";
import { cells, expectToTie, read, readAll, total } from "../support/money-reports";
import { receiveAll, sell, totalRevenue } from "../support/payments";
import { upgradedFrom } from "../support/releases";

const actor = SYSTEM;
const JANUARY = { from: "2027-01-01", to: "2027-01-31" };
const FEBRUARY = { from: "2027-02-01", to: "2027-02-28" };
const ALWAYS = { from: "2000-01-01", to: "2999-12-31" };

function on(date: string) {
  setClock(`${date}T15:00:00Z`);
}

async function closeJanuary() {
  on("2027-02-03");
  await closeBooksThrough(actor, JANUARY.to);
}

function unmatched(amountCents: number, more = {}) {
  return db.payment.create({
    data: { method: "stripe", amountCents, settlesOrder: false, receivedAt: now(), ...more },
  });
}

test("debts are aged as they stood at the end of the day, whatever came later", async () => {
  await freshDatabase();
  on("2026-10-01");
  const client = await makeClient();
  const dueDates = [
    "2027-01-31",
    "2027-01-30",
    "2027-01-01",
    "2026-12-31",
    "2026-11-02",
    "2026-11-01",
  ];
  const orders = [];
  for (const [index, dueOn] of dueDates.entries()) {
    orders.push(await invoice(client, [fee(100 * 2 ** index)], { dueOn }));
  }
  await invoice(client, [fee(9999)], { isTest: true });
  await invoice(client, [fee(9999)], { intent: "draft" });
  // 23:30 in New York.
  setClock("2027-02-01T04:30:00Z");
  await transfer(await invoice(client, [fee(1000)]), 1050);
  const mistaken = await invoice(client, [fee(700)]);
  const paymentId = await transfer(mistaken);

  on("2027-02-01");
  await transfer(orders[5]!);
  await issueCreditNote({ actor, orderId: orders[4]! });
  await undoPayment({ actor, orderId: mistaken, paymentId });

  expect((await read("receivables", JANUARY)).rows).toMatchObject([
    {
      ...{ "Not yet due": 100, "1–30 days": 600, "31–60 days": 800, "61–90 days": 1600 },
      ...{ "Over 90 days": 3200, Owed: 6300, "Due back": -50, Closing: 6250 },
    },
  ]);
  expect((await read("receivables", FEBRUARY)).figures).toMatchObject({
    ...{ Opening: 6250, Paid: 3200 - 700, Credited: 1600, Closing: 2150 },
  });
});

test("a card purchase is sold by its receipt, and an unfinished checkout is nothing", async () => {
  const stripe = await freshShop();
  stripe.now = now;
  on("2027-01-10");
  await taxSiteAt(VAT);
  const { client } = await sell("hours-2", stripe);
  await checkout(await order(client, "hours-1"));
  await buy(client, "quick-15", { stripe, testMode: true });

  const { receivables, byInvoice } = await readAll(JANUARY);
  expect(receivables.figures).toMatchObject({ Invoiced: 35_700, Paid: 35_700, Closing: 0 });
  expect(byInvoice.figures).toEqual({ Net: 30_000, Tax: 5700, Total: 35_700 });
});

test("an invoice for an older card order takes over from its receipt on its own day", async () => {
  await freshShop();
  on("2027-01-10");
  const orderId = await order(await makeClient(), "hours-2");
  const paymentId = await transfer(orderId);
  on("2027-02-10");
  await undoPayment({ actor, orderId, paymentId });

  const sales = await read("tax", ALWAYS, { rows: "all" });
  expect(cells(sales.rows, "Date", "Document", "Net")).toEqual([
    ["2027-01-10", "R-00001", 30_000],
    ["2027-02-10", "R-00001", -30_000],
    ["2027-02-10", "INV-00001", 30_000],
  ]);
  expect((await read("cash", ALWAYS)).rows).toEqual([]);
});

test("tax is shown by rate and by part, with the sales that have none apart", async () => {
  await freshDatabase();
  on("2027-01-10");
  await taxSiteAt(QUEBEC);
  await invoice(await makeClient(), [fee(14_000), fee(500, { tax: null })]);
  for (const taxTreatment of ["exempt", "reverse_charge"] as const) {
    const client = await makeClient({ billingTaxId: "DE123" });
    await db.client.update({ where: { id: client.clientId }, data: { taxTreatment } });
    await invoice(client, [fee(2000)]);
  }
  await db.taxRate.updateMany({ data: { name: "Renamed", rate: 1000 } });

  const { rates, parts } = (await read("tax", JANUARY)).tables;
  expect(cells(rates!, "Rate", "Net", "Tax")).toEqual([
    ["GST 5% + QST 9.975%", 14_000, 2097],
    ["Exempt", 2000, 0],
    ["Reverse charge", 2000, 0],
    ["No tax rate", 500, 0],
  ]);
  expect(cells(parts!, "Name", "Net", "Tax")).toEqual([
    ["GST 5%", 14_000, 700],
    ["QST 9.975%", 14_000, 1397],
  ]);
  const { rows } = await read("tax", JANUARY, { rows: "all", rate: "reverse-charge" });
  expect(cells(rows, "Document", "Tax ID")).toEqual([["INV-00003", "DE123"]]);
});

test("a part payment holds its share of each rate, until a credit settles it otherwise", async () => {
  await freshDatabase();
  on("2027-01-10");
  await taxSiteAt(VAT);
  const orderId = await invoice(await makeClient(), [fee(10_000), fee(11_900, { tax: null })]);
  await transfer(orderId, 11_900);
  on("2027-02-10");
  await issueCreditNote({ actor, orderId, amounts: [0, 11_900] });

  const paid = async (days: typeof JANUARY) =>
    cells((await read("tax", days, { basis: "payment" })).rows, "Rate", "Net", "Tax");
  expect(await paid(JANUARY)).toEqual([
    ["VAT 19%", 5000, 950],
    ["No tax rate", 5950, 0],
  ]);
  expect(await paid(FEBRUARY)).toEqual([
    ["VAT 19%", 5000, 950],
    ["No tax rate", -5950, 0],
  ]);
});

test("cash has each refund, failure and dispute on its own day, and fees once they are read", async () => {
  const stripe = await freshShop();
  stripe.now = now;
  on("2027-01-10");
  const [first, second] = [await sell("hours-2", stripe), await sell("hours-1", stripe)];
  const charge = (id: string, paymentId: string, amountCents: number, countsOn: string) =>
    db.stripeFee.create({
      data: {
        ...{ id, paymentId, kind: "payment", amountCents, countsOn, readAt: now() },
        ...{ balanceCents: amountCents, balanceCurrency: "usd" },
      },
    });
  await charge("txn_1", first.paymentId, 900, "2027-01-10");
  on("2027-01-20");
  await refundPayment({ actor, paymentId: first.paymentId, amountCents: 5000 });
  await unmatched(400);
  await unmatched(777, { currency: "eur" });
  await closeJanuary();
  const january = await read("cash", JANUARY);

  await charge("txn_2", second.paymentId, 465, "2027-02-01");
  await stripe.setRefundStatus([...stripe.refunds.keys()][0]!, "failed");
  await receiveAll(stripe);
  on("2027-02-05");
  const disputeId = await stripe.openDispute(second.intent);
  await stripe.closeDispute(disputeId, "lost");
  await receiveAll(stripe);
  on("2027-02-20");
  stripe.disputes.get(disputeId)!.status = "won";
  await receiveAll(stripe);

  expect(await read("cash", JANUARY)).toEqual(january);
  expect(january.figures).toEqual({
    ...{ Payments: 45_400, Refunds: 5000, "Stripe's fees": 900, Net: 39_500 },
    ...{ Revenue: 40_400, "Matches no order": 400, "Fees not known": 2 },
  });
  expect(cells(january.tables["other-currencies"]!, "Amount")).toEqual([["€7.77"]]);
  const { rows } = await read("cash", FEBRUARY);
  expect(
    cells(
      rows.filter(({ Type }) => Type !== "Dispute fee"),
      "Date",
      "Type",
      "Net",
    ),
  ).toEqual([
    ["2027-02-01", "Payment fee", -465],
    ["2027-02-03", "Refund failed", 5000],
    ["2027-02-05", "Dispute lost", -15_000],
    ["2027-02-20", "Dispute won on appeal", 15_000],
  ]);
});

test("money that is matched late, and a merge, count on their own days", async () => {
  await freshDatabase();
  on("2027-01-10");
  const [client, survivor] = [await makeClient(), await makeClient()];
  await invoice(client, [fee(1000)]);
  const { id: paymentId } = await unmatched(400);
  await closeJanuary();
  const january = await readAll(JANUARY);

  await matchToInvoice({ actor, paymentId, number: "INV-00001" });
  expect(await readAll(JANUARY)).toEqual(january);
  on("2027-02-04");
  await mergeInto(client.clientId, survivor.clientId);

  const { rows } = await read("receivables", JANUARY);
  expect(cells(rows, "Client ID", "Owed")).toEqual([[client.clientId, 1000]]);
  const { receivables, byPayment } = await readAll(FEBRUARY);
  expect(
    cells(receivables.tables.movement!, "Client ID", "Paid", "Moved by a merge", "Closing"),
  ).toEqual([
    [survivor.clientId, 0, 600, 600],
    [client.clientId, 400, -600, 0],
  ]);
  expect(cells(byPayment.rows, "Rate", "Net")).toEqual([
    ["No tax rate", 400],
    ["Overpaid or unmatched", -400],
  ]);
});

test("nothing is booked on a closed day, by a late report or a clock that is behind", async () => {
  const stripe = await freshShop();
  stripe.now = now;
  on("2027-01-10");
  const client = await makeClient();
  const [checkoutId, orderId] = [
    await checkout(await order(client, "hours-2")),
    await invoice(client, [fee(500)]),
  ];
  await stripe.pay(checkoutId);
  const late = { method: "stripe", amountCents: 500, receivedAt: now() } as const;
  await closeJanuary();
  const january = await readAll(JANUARY);

  await transact((tx) => receivePayment(tx, actor, orderId, late));
  on("2027-01-15");
  await fulfilCheckout(checkoutId);

  expect(await readAll(JANUARY)).toEqual(january);
  expect(cells((await read("cash", FEBRUARY)).rows, "Date", "Amount")).toEqual([
    ["2027-02-01", 30_000],
    ["2027-02-03", 500],
  ]);
});

test("a closed month keeps its invoice that a test key paid later, and its foreign money", async () => {
  await freshDatabase();
  on("2027-01-10");
  const client = await makeClient();
  const orderId = await orderByInvoice(client, "hours-2");
  const { id: paymentId } = await unmatched(400, { currency: "eur" });
  await closeJanuary();
  await unmatched(100, { livemode: false });
  on("2027-02-04");
  await markOrderPaid({ actor, orderId });
  await db.payment.updateMany({ where: { orderId }, data: { livemode: false } });

  await expect(takeOutTestKeyPayments(actor)).rejects.toThrow("The books are closed");
  await expect(removeForeignPayment({ actor, paymentId })).rejects.toThrow("The books are closed");
  expect(await db.payment.count({ where: { isTest: true } })).toBe(0);

  await closeBooksThrough(actor, null);
  await takeOutTestKeyPayments(actor);
  const { receivables, cash } = await readAll(ALWAYS);
  expect([receivables.tables.movement, cash.rows]).toEqual([[], []]);
});

async function expectToMatchTheBooks() {
  const reports = await readAll(ALWAYS);
  expectToTie(reports);
  const owing = await db.order.findMany({ where: { isTest: false, documents: { some: {} } } });
  expect(reports.receivables.figures.Closing).toBe(sum(owing.map((each) => each.outstandingCents)));
  expect(reports.cash.figures.Revenue).toBe(await totalRevenue());
  return reports;
}

test.each(["1.0.0", "1.2.0"])("the data of release %s gives figures that tie", async (version) => {
  await upgradedFrom(version);
  const { receivables, cash } = await expectToMatchTheBooks();
  expect(total(receivables.rows, "Owed")).toBeGreaterThan(0);
  expect(receivables.figures.Refunded).toBe(cash.figures.Refunds);
  expect(receivables.figures.Credited).toBeGreaterThan(0);
});

test("the benchmark's invoices are sound", async () => {
  await freshDatabase();
  seedAgency({ clients: 3, orders: 6, tickets: 0 });
  await seedInvoices({ clients: 3, days: 60 });
  expect(await checkIntegrity()).toEqual([]);
  expect((await expectToMatchTheBooks()).byPayment.figures.Tax).toBeGreaterThan(0);
});

test("the files of the two bases of tax have different names", async () => {
  await freshDatabase();
  const nameOf = async (basis?: string) =>
    (await startReportExport({ actor, name: "tax", period: periodOf(JANUARY), filter: { basis } }))
      .fileName;
  expect([await nameOf(), await nameOf("payment")]).toEqual([
    "tax-rates-2027-01-01-to-2027-01-31.csv",
    "tax-payment-rates-2027-01-01-to-2027-01-31.csv",
  ]);
});

import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import { sum } from "~/domain/basics/numbers";
import { setInvoiceNumbering } from "~/domain/documents/numbering.server";
import { openEditor } from "~/domain/invoice-editor/editor.server";
import { listOrders, type OrderQuery } from "~/domain/orders/list-orders.server";
import { closeAbandonedOrders } from "~/domain/payments/abandoned.server";
import { startCheckout } from "~/domain/payments/checkout.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { correctSession } from "~/domain/payments/correct-session.server";
import { issueCreditNote, writeOff } from "~/domain/payments/credit-note.server";
import { undoPayment } from "~/domain/payments/record-payment.server";
import { paidAnInvoice } from "~/domain/payments/stray-payments.server";
import { minutesOpenedByWriteOff } from "~/domain/receivables/credit.server";
import { issueDraft } from "~/domain/receivables/issue.server";
import { removeForeignPayment } from "~/domain/reconciliation/foreign-payments.server";
import { matchToInvoice } from "~/domain/reconciliation/match-payment.server";
import { takeOutTestKeyPayments } from "~/domain/reconciliation/test-keys.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { applyRefund, undoRefund } from "~/domain/refunds/effects.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { revenueByMonth } from "~/domain/reports/revenue.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startExport } from "~/domain/transfer/export/export.server";
import { correctWork } from "~/domain/work/correct.server";
import { fieldsOf, findEntry } from "~/domain/work/entry.server";
import { now, setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import {
  checkout,
  configure,
  makeAdmin,
  makeClient,
  order,
  orderByInvoice,
} from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import {
  documentsOf,
  fee,
  hours,
  invoice,
  standingOf,
  taxSiteAt,
  transfer,
  VAT,
} from "../support/invoices";
import { flagMessages, mailSubjects, minutesOf, totalRevenue } from "../support/payments";

const actor = SYSTEM;
const MARCH = "2027-03-12T15:00:00Z";

async function closeMarch() {
  setClock("2027-04-02T15:00:00Z");
  await configure("books", { closedThrough: "2027-03-31" });
}

/** Of last month and this one. */
async function monthlyRevenue() {
  return (await revenueByMonth("UTC")).slice(-2).map(({ values }) => sum(Object.values(values)));
}

/** As Stripe reports it. Returns the step that takes it back. */
async function returned(paymentId: string, kind: "refund" | "lost_dispute", amountCents: number) {
  const refund = await db.refund.create({
    data: { paymentId, kind, amountCents, status: "pending", createdAt: now() },
  });
  await transact((tx) => applyRefund(tx, actor, refund));
  const failure = { where: { id: refund.id }, data: { status: "failed" } } as const;
  return () => transact(async (tx) => undoRefund(tx, actor, await tx.refund.update(failure)));
}

function unmatched(amountCents: number, more = {}) {
  return db.payment.create({
    data: { method: "stripe", amountCents, settlesOrder: false, receivedAt: now(), ...more },
  });
}

/** Half an hour, billed at $75. */
async function billedSession({ email }: User) {
  setClock(MARCH);
  const terms = { email, service: "web-development", minutes: 60, priceCents: 15_000 };
  const step = { actor, sessionId: await createAfterwardsSession({ actor, ...terms }) };
  await startTimer(step);
  setClock("2027-03-12T15:30:00Z");
  await stopTimer(step);
  const session = await db.consultingSession.findUniqueOrThrow({ where: { id: step.sessionId } });
  return {
    orderId: session.orderId!,
    correct: () => correctSession({ ...step, seenMinutes: 30, usedMinutes: 20, note: null }),
    entry: () => findEntry(db, { actor, entryId: session.id }),
  };
}

test("undoing the payment of a card order leaves an invoice, which is not abandoned", async () => {
  await freshShop();
  const client = await makeClient();
  const orderId = await order(client, "hours-1");
  await checkout(orderId);
  await undoPayment({ actor, orderId, paymentId: await transfer(orderId) });
  await closeAbandonedOrders();

  expect([await standingOf(orderId), await minutesOf(client)]).toEqual([
    ["awaiting payment", 15_000],
    0,
  ]);
  await undoPayment({ actor, orderId, paymentId: await transfer(orderId) });
  expect(await documentsOf(orderId, "invoice")).toMatchObject([{ totalCents: 15_000 }]);
  expect(await checkIntegrity()).toEqual([]);
});

test("a failed refund comes back on its own date, in revenue and in the credit notes", async () => {
  await freshDatabase();
  setClock(MARCH);
  await taxSiteAt(VAT);
  const orderId = await invoice(await makeClient(), [fee(10_000)]);
  const fail = await returned(await transfer(orderId), "refund", 5950);
  await closeMarch();
  await fail();
  expect(await monthlyRevenue()).toEqual([5000, 5000]);

  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  const { chunks } = await startExport({
    actor: bookkeeper,
    name: "credit-notes",
    timeZone: "UTC",
  });
  let text = "";
  for await (const chunk of chunks) text += chunk;
  expect(parse(text, { columns: true, bom: true })).toMatchObject([
    {
      Number: "CN-00001",
      "Issued on": "2027-03-12",
      Invoice: "INV-00001",
      Net: "50",
      Tax: "9.5",
      Total: "59.5",
      Cause: "Refund",
    },
    {
      Number: "CN-00002",
      "Issued on": "2027-04-02",
      Invoice: "INV-00001",
      Net: "-50",
      Tax: "-9.5",
      Total: "-59.5",
      Cause: "Refund failed",
    },
  ]);
  expect(await checkIntegrity()).toEqual([]);
});

test("a closed period's payment is not removed, made a test or given tax", async () => {
  await freshDatabase();
  setClock(MARCH);
  await taxSiteAt(VAT);
  const client = await makeClient();
  const { id: paymentId } = await unmatched(11_900, { livemode: false });
  await closeMarch();
  await invoice(client, [fee(10_000)]);
  await invoice(client, [fee(11_900, { tax: null })]);

  const closed = "books are closed";
  await expect(removeForeignPayment({ actor, paymentId })).rejects.toThrow(closed);
  await expect(takeOutTestKeyPayments(actor)).rejects.toThrow(closed);
  await expect(matchToInvoice({ actor, paymentId, number: "INV-00001" })).rejects.toThrow(closed);
  await matchToInvoice({ actor, paymentId, number: "INV-00002" });
  expect(await monthlyRevenue()).toEqual([11_900, 0]);
});

test("the tax that a closing credit moves counts on the day of that credit", async () => {
  await freshDatabase();
  setClock(MARCH);
  await taxSiteAt(VAT);
  const orderId = await invoice(await makeClient(), [fee(100_000), fee(100_000, { tax: null })]);
  await transfer(orderId, 119_000);
  await closeMarch();
  await issueCreditNote({ actor, orderId, amounts: [0, 100_000] });
  expect([await monthlyRevenue(), await totalRevenue()]).toEqual([[108_676, -8676], 100_000]);
});

test("a draft or duplicate takes the rate of a client who is no longer exempt", async () => {
  await freshDatabase();
  const rateId = await taxSiteAt(VAT);
  const client = await makeClient();
  const where = { id: client.clientId };
  await db.client.update({ where, data: { taxTreatment: "exempt" } });
  const from = await invoice(client, [fee(10_000)]);
  const orderId = await invoice(client, [fee(10_000)], { intent: "draft" });
  await db.client.update({ where, data: { taxTreatment: "taxed" } });

  await expect(transact((tx) => issueDraft(tx, actor, orderId))).rejects.toThrow("now $119.00");
  for (const query of [{ orderId }, { from }]) {
    expect((await openEditor(actor, query)).saved["lines[0].tax"]).toBe(rateId);
  }
});

test("two tabs return what is due back once", async () => {
  await freshDatabase();
  const orderId = await invoice(await makeClient(), [fee(100_000)]);
  const paymentId = await transfer(orderId, 120_000);
  const refund = { actor, paymentId, amountCents: 20_000, seenCents: -20_000 };
  await refundPayment(refund);
  await expect(refundPayment(refund)).rejects.toThrow("nothing was changed");
  expect(await standingOf(orderId)).toEqual(["paid", 0]);
});

test("a payment is matched by an invoice's number alone", async () => {
  await freshDatabase();
  await setInvoiceNumbering(actor, { prefix: "2027/", nextNumber: 42 });
  const meant = await invoice(await makeClient(), [fee(1000)]);
  await invoice(await makeClient({ email: "studio42@example.com", lastName: "Studio" }), [
    fee(1000),
  ]);
  const match = async (number: string) =>
    matchToInvoice({ actor, number, paymentId: (await unmatched(100)).id });

  expect([await match("42"), await match("2027/00042")]).toEqual([meant, meant]);
  await expect(match("Studio")).rejects.toThrow("No invoice has that number");
});

test("a lost session's bill, or the rest of a purchase, is matched to an invoice", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  const partPaid = await orderByInvoice(client, "hours-2");
  await transfer(partPaid, 1000);
  const orderIds = [
    partPaid,
    await orderByInvoice(client, "hours-1"),
    (await billedSession(client)).orderId,
  ];
  stripe.now = now;

  const offers = [];
  for (const orderId of orderIds) {
    const session = stripe.sessions.get(await checkout(orderId));
    offers.push(paidAnInvoice(["buyer", "service", session?.metadata?.product].join(" · ")));
  }
  expect(offers).toEqual([true, false, true]);
});

test.each([15_000, 5000])(
  "a won appeal takes back the credit that replaced a failed refund of %i",
  async (cents) => {
    await freshDatabase();
    await taxSiteAt(VAT);
    const client = await makeClient();
    const orderId = await invoice(client, [hours(1)]);
    const paymentId = await transfer(orderId);
    const fail = await returned(paymentId, "refund", cents * 1.19);
    const win = await returned(paymentId, "lost_dispute", 17_850);
    const books = async () => [
      await standingOf(orderId),
      await minutesOf(client),
      await totalRevenue(),
    ];

    await fail();
    expect(await books()).toEqual([["refunded", 0], 0, 0]);
    await win();
    expect(await books()).toEqual([["paid", 0], 60, 15_000]);
    expect([await flagMessages(), await checkIntegrity()]).toEqual([[], []]);
  },
);

test("a session's bill is not replaced once some of it is forgiven", async () => {
  await freshDatabase();
  const { orderId, correct, entry } = await billedSession(await makeClient());
  await issueCreditNote({ actor, orderId, amounts: [1000] });
  await expect(correct()).rejects.toThrow("Part of this session's bill has been credited");
  expect((await entry()).accounted).toMatchObject({ invoiced: 30, notCharged: 0 });

  await writeOff({ actor, orderId });
  await expect(correct()).rejects.toThrow("Correct its minutes under Time");
  expect((await entry()).accounted).toMatchObject({ invoiced: 0, notCharged: 30 });
});

test("a session that was refunded in full is not charged, and is corrected in the timesheet", async () => {
  await freshDatabase();
  const { orderId, entry } = await billedSession(await makeClient());
  const refund = await refundPayment({ actor, paymentId: await transfer(orderId) });
  expect(refund.isThroughStripe).toBe(false);
  const before = await entry();
  await correctWork({ actor, entryId: before.session.id, ...fieldsOf(before), minutes: 20 });
  expect((await entry()).accounted).toMatchObject({ invoiced: 0, unbilled: 0, notCharged: 20 });
  expect(await checkIntegrity()).toEqual([]);
});

test("a write-off that opens hours says so beforehand, and to the client", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await invoice(client, [hours(2)]);
  expect(await minutesOpenedByWriteOff(actor, orderId)).toBe(0);
  await transfer(orderId, 7500);
  expect(await minutesOpenedByWriteOff(actor, orderId)).toBe(30);
  await writeOff({ actor, orderId });
  expect([await minutesOf(client), (await mailSubjects(client)).at(-1)]).toEqual([
    30,
    "Credit note CN-00001 from Hourbank",
  ]);
});

test("hours are worth their line less its share of a discount", async () => {
  await freshDatabase();
  const orderId = await invoice(await makeClient(), [hours(2), fee(10_000), fee(-8000)]);
  const paymentId = await transfer(orderId);
  const lot = () => db.lot.findFirstOrThrow();
  expect((await lot()).priceCents).toBe(24_000);

  const fail = await returned(paymentId, "refund", 16_000);
  expect((await lot()).priceCents).toBe(12_000);
  await fail();
  expect((await lot()).priceCents).toBe(24_000);
  await discountLot({ actor, lotId: (await lot()).id, percent: 10 });
  expect((await documentsOf(orderId, "credit_note")).at(-1)?.totalCents).toBe(2400);
});

test("a payer by link is not given the page of one who is signed in", async () => {
  await freshShop();
  const orderId = await invoice(await makeClient(), [fee(10_000)]);
  const request = { actor, orderId, cancelPath: "/consult" };
  const first = await startCheckout(request);
  expect(await startCheckout(request)).toBe(first);
  expect(await startCheckout({ ...request, linkToken: "token" })).not.toBe(first);
});

test("the filters list the orders that show their status", async () => {
  await freshDatabase();
  const client = await makeClient();
  const issue = () => invoice(client, [fee(10_000)]);
  await cancelOrder({ actor, orderId: await issue() });
  await writeOff({ actor, orderId: await issue() });
  await issueCreditNote({ actor, orderId: await issue() });
  const [whole, part] = [await issue(), await issue()];
  const [wholePayment, partPayment] = [await transfer(whole), await transfer(part)];
  await issueCreditNote({ actor, orderId: whole });
  await issueCreditNote({ actor, orderId: part, amounts: [2000] });
  await refundPayment({ actor, paymentId: partPayment, amountCents: 2000 });
  const shown = async (status: OrderQuery["status"]) =>
    (await listOrders(actor, { search: "", page: 1, status })).rows.map(({ standing }) => standing);

  expect(await shown("cancelled")).toEqual(["cancelled"]);
  expect(await shown("written-off")).toEqual(["written off"]);
  expect(await shown("credited")).toEqual(["credited", "credited"]);
  await refundPayment({ actor, paymentId: wholePayment });
  expect(await shown("refunded")).toEqual(["partly refunded", "refunded"]);
});

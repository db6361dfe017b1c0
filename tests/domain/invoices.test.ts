import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { sum } from "~/domain/basics/numbers";
import { loadCatalog } from "~/domain/catalog/store.server";
import { clientHeading } from "~/domain/clients/file.server";
import { deleteDraft, findDraft, inputOf } from "~/domain/orders/drafts.server";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { startCheckout } from "~/domain/payments/checkout.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { issueCreditNote, writeOff } from "~/domain/payments/credit-note.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { markOrderPaid, undoPayment } from "~/domain/payments/record-payment.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { userDataJson } from "~/domain/privacy/my-data.server";
import { matchToInvoice } from "~/domain/reconciliation/match-payment.server";
import { recoverFromStripe } from "~/domain/reconciliation/recover.server";
import { paymentTotals } from "~/domain/reconciliation/totals.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { billingOf } from "~/domain/reports/billing.server";
import { revenueByMonth, revenueCents } from "~/domain/reports/revenue.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { totalTax } from "~/domain/tax/compute";
import { startExport } from "~/domain/transfer/export/export.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import {
  buy,
  checkout,
  configure,
  makeAdmin,
  makeClient,
  order,
} from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import {
  documentsOf,
  fee,
  hours,
  invoice,
  QUEBEC,
  standingOf,
  taxSiteAt,
  transfer,
  VAT,
} from "../support/invoices";
import {
  flagMessages,
  mailSubjects,
  minutesOf,
  receiveAll,
  sell,
  totalRevenue,
} from "../support/payments";

const actor = SYSTEM;

async function exported(name: string): Promise<Record<string, string>[]> {
  let text = "";
  for await (const chunk of (await startExport({ actor, name, timeZone: "UTC" })).chunks)
    text += chunk;
  return parse(text, { columns: true, bom: true });
}

function putOnTerms({ clientId: id }: User) {
  return db.client.update({ where: { id }, data: { termsDays: 14 } });
}

test("case 21: tax is computed once on the sum, for the page, the export and Stripe", async () => {
  const stripe = await freshShop();
  await taxSiteAt(VAT);
  const client = await makeClient();
  const orderId = await invoice(client, [fee(3333), fee(3333), fee(3333)]);

  expect(await orderDetail(asPerson(client), orderId)).toMatchObject({
    priceCents: 11_899,
    account: { netCents: 9999, taxes: [{ label: "VAT 19%", cents: 1900 }] },
  });
  expect(await exported("invoices")).toMatchObject([
    {
      Number: "INV-00001",
      Net: "99.99",
      Tax: "19",
      Total: "118.99",
      Outstanding: "118.99",
      "Order ID": orderId,
    },
  ]);
  const sessionId = await checkout(orderId);
  expect(stripe.sessions.get(sessionId)?.amount_total).toBe(11_899);
  await stripe.pay(sessionId);
  await receiveAll(stripe);
  expect(await standingOf(orderId)).toEqual(["paid", 0]);
  expect([await totalRevenue(), await revenueCents(client.clientId)]).toEqual([9999, 11_899]);
  expect(await exported("payments")).toMatchObject([{ Amount: "118.99", Tax: "19" }]);
});

test("case 22: a second part is charged on the same net", async () => {
  await freshDatabase();
  await taxSiteAt(QUEBEC);
  const [document] = await documentsOf(await invoice(await makeClient(), [fee(14_000)]));
  expect(document).toMatchObject({
    totalCents: 16_097,
    taxes: {
      parts: [
        { name: "GST", taxCents: 700 },
        { name: "QST", taxCents: 1397 },
      ],
    },
  });
});

test("case 23: the credit notes of three refunds reverse the whole tax", async () => {
  await freshDatabase();
  await taxSiteAt(VAT);
  const orderId = await invoice(await makeClient(), [fee(10_000)]);
  const paymentId = await transfer(orderId);
  for (const amountCents of [3967, 3967, 3966])
    await refundPayment({ actor, paymentId, amountCents });

  const notes = await documentsOf(orderId, "credit_note");
  expect(
    notes.map(({ number, totalCents, taxes }) => [number, totalCents, totalTax(taxes)]),
  ).toEqual([
    ["CN-00001", 3967, 633],
    ["CN-00002", 3967, 634],
    ["CN-00003", 3966, 633],
  ]);
  expect(notes[0]?.details?.refersTo?.number).toBe("INV-00001");
  expect(await standingOf(orderId)).toEqual(["refunded", 0]);
  expect(await totalRevenue()).toBe(0);
});

test("case 24: a part payment expires the open checkout, and the next asks for the rest", async () => {
  const stripe = await freshShop();
  await taxSiteAt(VAT);
  const client = await makeClient();
  const orderId = await invoice(client, [hours(2), fee(70_000)]);
  const first = await checkout(orderId);
  await transfer(orderId, 50_000);

  expect(stripe.sessions.get(first)?.status).toBe("expired");
  expect(await standingOf(orderId)).toEqual(["part paid", 69_000]);
  expect((await paymentTotals(actor)).invoicedCents).toBe(69_000);
  expect((await clientHeading(actor, client.clientId)).owedCents).toBe(69_000);
  expect(await minutesOf(client)).toBe(0);

  const second = await checkout(orderId);
  expect(stripe.sessions.get(second)?.amount_total).toBe(69_000);
  await stripe.pay(second);
  await Promise.all([receiveAll(stripe), fulfilCheckout(second)]);
  expect(await minutesOf(client)).toBe(120);
  expect(await documentsOf(orderId, "receipt")).toMatchObject([
    { details: { payments: [{ amountCents: 50_000 }, { amountCents: 69_000 }] } },
  ]);
  const byService = (await revenueByMonth("UTC")).at(-1)!.values;
  expect(Object.keys(byService).sort()).toEqual(["Fees and other", "web-development"]);
  expect(sum(Object.values(byService))).toBe(100_000);
  expect(await checkIntegrity()).toEqual([]);
});

test("case 25: an issued invoice, and what follows it, keep the names and rates of that day", async () => {
  await freshDatabase();
  const id = await taxSiteAt(VAT);
  const orderId = await invoice(await makeClient(), [hours(1)]);
  const issued = await documentsOf(orderId, "invoice");

  await db.service.update({ where: { id: "web-development" }, data: { name: "Websites" } });
  await loadCatalog();
  await db.taxRate.update({ where: { id }, data: { name: "MwSt", rate: 7000 } });
  await configure("billing", { invoiceInstructions: "A new bank" });
  await refundPayment({ actor, paymentId: await transfer(orderId) });

  const [again, ...following] = await documentsOf(orderId);
  expect([again]).toEqual(issued);
  const { lines, taxes } = again!;
  expect(following).toMatchObject([
    { kind: "receipt", lines, taxes },
    { kind: "credit_note", lines, taxes },
  ]);
});

test("a draft has no number, and its client can neither see nor pay it", async () => {
  await freshShop();
  const client = await makeClient();
  const person = asPerson(client);
  const orderId = await invoice(client, [fee(5000)], { intent: "draft" });

  expect(await documentsOf(orderId)).toEqual([]);
  const attempts = [
    orderDetail(person, orderId),
    startCheckout({ actor: person, orderId, cancelPath: "/" }),
    cancelOrder({ actor: person, orderId }),
  ];
  for (const result of await Promise.allSettled(attempts))
    expect(result).toMatchObject({ reason: { code: "not_found" } });
  await expect(transfer(orderId)).rejects.toThrow("is a draft");
  expect(await billingOf(person, client.clientId, { page: 1 })).toMatchObject({
    orders: { total: 0 },
    openCents: 0,
    orderCount: 0,
  });
  let download = "";
  for await (const chunk of userDataJson(person)) download += chunk;
  expect(download).not.toContain("Project fee");
  expect([await exported("orders"), await mailSubjects(client)]).toEqual([[], []]);

  await deleteDraft({ actor, orderId });
  expect(await documentsOf(await invoice(client, [fee(100)]))).toMatchObject([
    { number: "INV-00001" },
  ]);
});

test("bad input is refused with its cause, and changes nothing", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await invoice(client, [fee(10_000), fee(-2000)]);
  const credit = (amounts: number[]) => issueCreditNote({ actor, orderId, amounts });
  const consultant = asStaff(await makeAdmin({ staffRole: "consultant" }));
  const refusals: [() => Promise<unknown>, string][] = [
    [() => invoice(client, []), "at least one line"],
    [() => invoice(client, [fee(100), fee(-101)]), "cannot be negative"],
    [() => invoice(client, [fee(100)], { dueOn: "2020-01-01" }), "before the issue date"],
    [() => invoice(client, [fee(100, { quantity: 0 })]), "more than zero"],
    [() => invoice(client, [fee(100, { tax: "VAT" })]), "not in use"],
    [() => invoice(client, [hours(1, { service: null })]), "listed services"],
    [() => invoice(client, [fee(99_999_999), fee(1)]), "at most"],
    [() => invoice(client, [fee(100)], { orderId }), "has been issued"],
    [() => invoice(client, [fee(100)], { actor: consultant }), "role does not allow"],
    [() => deleteDraft({ actor, orderId }), "has been issued"],
    [() => credit([10_001]), "more than was billed"],
    [() => credit([9000]), "after the discount"],
    [() => credit([]), "Enter an amount"],
    [() => transfer(orderId, 0), "more than zero"],
    [() => markOrderPaid({ actor, orderId, date: "2999-01-01" }), "in the future"],
    [() => markOrderPaid({ actor, orderId, seenCents: 9000 }), "recorded meanwhile"],
    [() => cancelOrder({ actor: asPerson(client), orderId }), "Only we can"],
  ];
  for (const [attempt, message] of refusals) await expect(attempt()).rejects.toThrow(message);
  expect([await db.order.count(), await db.billingDocument.count()]).toEqual([1, 1]);
  expect(await standingOf(orderId)).toEqual(["open", 8000]);
});

test("a client's treatment decides the tax, in the shop too", async () => {
  const stripe = await freshShop();
  await taxSiteAt(VAT);
  const sale = await sell("hours-1", stripe);
  expect(sale.payment).toMatchObject({ amountCents: 17_850, taxCents: 2850 });
  expect((await sale.lot()).priceCents).toBe(15_000);
  await discountLot({ actor, lotId: (await sale.lot()).id, percent: 10 });
  expect([await totalRevenue(), await minutesOf(sale.client)]).toEqual([13_500, 60]);

  const { id: taxRateId } = await db.taxRate.create({ data: QUEBEC });
  const where = { id: sale.client.clientId };
  await db.client.update({ where, data: { taxRateId } });
  expect((await buy(sale.client, "hours-1")).taxCents).toBe(750 + 1496);
  await db.client.update({ where, data: { taxTreatment: "reverse_charge" } });
  expect(await documentsOf(await invoice(sale.client, [fee(100, { tax: "vat" })]))).toMatchObject([
    { totalCents: 100, taxes: { parts: [], note: expect.stringContaining("Reverse charge") } },
  ]);
});

test("a client on terms has the hours at once, and loses them as the line is credited", async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  const client = await makeClient();
  await putOnTerms(client);
  const orderId = await invoice(client, [hours(4), fee(10_000)]);
  expect(await minutesOf(client)).toBe(240);
  expect(await documentsOf(orderId)).toMatchObject([{ dueOn: "2027-03-26" }]);

  await issueCreditNote({ actor, orderId, amounts: [null, 5000] });
  expect(await minutesOf(client)).toBe(240);
  await issueCreditNote({ actor, orderId, amounts: [15_000] });
  expect(await minutesOf(client)).toBe(180);
  setClock("2027-03-27T15:00:00Z");
  expect(await standingOf(orderId)).toEqual(["overdue", 50_000]);
  await issueCreditNote({ actor, orderId });
  expect([await standingOf(orderId), await minutesOf(client)]).toEqual([["credited", 0], 0]);
  expect(await checkIntegrity()).toEqual([]);
});

test("a client on terms can cancel a purchase only while its hours are untouched", async () => {
  await freshDatabase();
  const client = await makeClient();
  await putOnTerms(client);
  const cancel = (orderId: string) => cancelOrder({ actor: asPerson(client), orderId });
  await cancel(await order(client, "hours-1"));
  expect(await minutesOf(client)).toBe(0);

  const orderId = await order(client, "hours-1");
  const time = {
    service: "web-development",
    isTest: false,
    minutes: 30,
    startsAt: fromNow(3 * DAY_MS),
  };
  await bookSession({ actor, clientId: client.clientId, ...time });
  await expect(cancel(orderId)).rejects.toThrow("booked or used");
  const mayCancel = { sessionIds: [], timeZone: "UTC" };
  await expect(cancelOrder({ actor, orderId, mayCancel })).rejects.toThrow(
    "cancels the 30-minute session",
  );
  expect([await standingOf(orderId), await minutesOf(client)]).toEqual([
    ["awaiting payment", 15_000],
    60,
  ]);
});

test("a total of zero needs no payment", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await invoice(client, [hours(1), fee(-15_000)]);
  expect([await standingOf(orderId), await minutesOf(client)]).toEqual([["paid", 0], 60]);
  await issueCreditNote({ actor, orderId });
  expect([await standingOf(orderId), await minutesOf(client)]).toEqual([["credited", 0], 0]);
  expect(await checkIntegrity()).toEqual([]);
});

test("an overpayment is flagged, and goes back with no credit note", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await invoice(client, [hours(1)]);
  const paymentId = await transfer(orderId, 17_000);
  expect(await standingOf(orderId)).toEqual(["paid", -2000]);
  expect(await flagMessages()).toEqual([expect.stringContaining("overpaid by $20.00")]);

  await refundPayment({ actor, paymentId, amountCents: 2000 });
  expect([await standingOf(orderId), await minutesOf(client)]).toEqual([["paid", 0], 60]);
  expect([await flagMessages(), await documentsOf(orderId, "credit_note")]).toEqual([[], []]);
});

test("an undone payment voids its receipt, and the hours wait for the real one", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await invoice(client, [hours(2)]);
  const paymentId = await transfer(orderId);
  await undoPayment({ actor, orderId, paymentId, reason: "Wrong client" });

  expect([await standingOf(orderId), await minutesOf(client), await totalRevenue()]).toEqual([
    ["open", 30_000],
    0,
    0,
  ]);
  expect(await db.auditEvent.count({ where: { action: "payment.undone" } })).toBe(1);
  expect(await exported("payments")).toEqual([]);
  await expect(undoPayment({ actor, orderId, paymentId })).rejects.toThrow("already been undone");
  await expect(refundPayment({ actor, paymentId })).rejects.toThrow("has been undone");

  await transfer(orderId);
  expect(await minutesOf(client)).toBe(120);
  expect(await documentsOf(orderId, "receipt")).toMatchObject([
    { number: "R-00001", voidedAt: expect.any(Date) },
    { number: "R-00002", voidedAt: null },
  ]);
  expect(await checkIntegrity()).toEqual([]);
});

test("a part payment sent twice is recorded once, and writing off the rest opens its share of the hours", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await invoice(client, [hours(2)]);
  const payment = {
    actor: { ...SYSTEM, submissionKey: "same form" },
    orderId,
    amountCents: 7500,
    seenCents: 30_000,
  };
  expect(await Promise.all([markOrderPaid(payment), markOrderPaid(payment)])).toEqual([
    22_500, 22_500,
  ]);
  await expect(cancelOrder({ actor, orderId })).rejects.toThrow("Write off the rest");

  expect(await writeOff({ actor, orderId })).toBe("CN-00001");
  expect([await standingOf(orderId), await minutesOf(client)]).toEqual([["written off", 0], 30]);
  await expect(writeOff({ actor, orderId })).rejects.toThrow("This order is already written off.");
  await expect(markOrderPaid({ actor, orderId })).rejects.toThrow("already written off");
  expect(await checkIntegrity()).toEqual([]);
});

test("nothing is added to a closed period, or undone in it", async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  const orderId = await invoice(await makeClient(), [fee(10_000)]);
  const paymentId = await transfer(orderId, 1000);
  setClock("2027-04-02T15:00:00Z");
  await configure("books", { closedThrough: "2027-03-31" });

  await expect(markOrderPaid({ actor, orderId, date: "2027-03-31" })).rejects.toMatchObject({
    field: "date",
  });
  await expect(undoPayment({ actor, orderId, paymentId })).rejects.toThrow("books are closed");
  await markOrderPaid({ actor, orderId, date: "2027-04-01" });
  expect((await db.order.findFirstOrThrow()).paidAt).toEqual(new Date("2027-04-01T16:00:00Z"));
});

test("a refund made in Stripe is spread over the lines, and reversed if it fails", async () => {
  const stripe = await freshShop();
  await taxSiteAt(VAT);
  const client = await makeClient();
  const orderId = await invoice(client, [hours(2), fee(10_000, { tax: null })]);
  await stripe.pay(await checkout(orderId));
  await receiveAll(stripe);
  await stripe.refundInDashboard((await db.payment.findFirstOrThrow()).paymentIntentId!, 22_850);
  await receiveAll(stripe);

  const halves = {
    lines: [{ amountCents: 15_000 }, { amountCents: 5000 }],
    taxes: { parts: [{ taxCents: 2850 }] },
  };
  expect(await documentsOf(orderId, "credit_note")).toMatchObject([halves]);
  expect([await minutesOf(client), await totalRevenue()]).toEqual([60, 20_000]);

  await stripe.setRefundStatus([...stripe.refunds.keys()][0]!, "failed");
  await receiveAll(stripe);
  expect(await documentsOf(orderId, "credit_reversal")).toMatchObject([
    { ...halves, number: "CN-00002", details: { refersTo: { number: "CN-00001" } } },
  ]);
  expect([await standingOf(orderId), await minutesOf(client), await totalRevenue()]).toEqual([
    ["paid", 0],
    120,
    40_000,
  ]);
  expect(await checkIntegrity()).toEqual([]);
});

test("the payment of an invoice that a restore lost can be matched to its new number", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  const orderId = await invoice(client, [fee(10_000)]);
  await stripe.pay(await checkout(orderId));
  // As the backup had it.
  await db.$executeRaw`DELETE FROM PaymentAttempt`;
  await db.$executeRaw`DELETE FROM BillingDocument`;
  await db.$executeRaw`UPDATE "Order" SET status = 'draft', outstandingCents = 0`;
  expect(await recoverFromStripe(fromNow(-DAY_MS))).toEqual({ payments: 1, unmatched: 1 });

  await invoice(client, [fee(10_000)], { orderId });
  await matchToInvoice({
    actor,
    paymentId: (await db.payment.findFirstOrThrow()).id,
    number: "INV-00002",
  });
  expect([await standingOf(orderId), await flagMessages()]).toEqual([["paid", 0], []]);
});

test("a line keeps its work through edits, and frees it when dropped or credited", async () => {
  await freshDatabase();
  const client = await makeClient();
  const done = {
    service: "web-development",
    status: "completed",
    minutes: 10,
    priceCents: 0,
    workedOn: "2026-12-01",
  } as const;
  const { id: sessionId } = await db.consultingSession.create({
    data: { ...done, clientId: client.clientId, note: "Audit", createdAt: now() },
  });
  const { id } = await db.uncoveredWork.create({
    data: { sessionId, fate: "unbilled", minutes: 10, rateCents: 15_000 },
  });
  const work = fee(15_000, { workIds: [id] });
  const fate = async () => (await db.uncoveredWork.findFirstOrThrow()).fate;

  const orderId = await invoice(client, [work], { intent: "draft" });
  await expect(invoice(client, [work])).rejects.toThrow("invoiced or changed meanwhile");
  const { lines } = inputOf(await findDraft(db, orderId));
  await invoice(client, [fee(100), ...lines], { orderId, intent: "draft" });
  expect([await fate(), (await findDraft(db, orderId)).priceCents]).toEqual(["invoiced", 2600]);
  await invoice(client, [fee(100)], { orderId, intent: "draft" });
  expect(await fate()).toBe("unbilled");

  const credited = await invoice(client, [work], { hasTimesheet: true });
  expect(await documentsOf(credited)).toMatchObject([
    { timesheet: [{ date: "2026-12-01", note: "Audit", minutes: 10 }] },
  ]);
  await issueCreditNote({ actor, orderId: credited, amounts: [1000] });
  expect(await fate()).toBe("invoiced");
  await issueCreditNote({ actor, orderId: credited, amounts: [1500] });
  expect(await fate()).toBe("unbilled");
  await writeOff({ actor, orderId: await invoice(client, [work]) });
  expect(await fate()).toBe("not_charged");
});

test("closing a client deletes its drafts and writes off what is left of a part-paid invoice", async () => {
  await freshDatabase();
  const client = await makeClient();
  await invoice(client, [fee(100)], { intent: "draft" });
  const orderId = await invoice(client, [hours(1)]);
  await transfer(orderId, 5000);
  await deleteUser({ actor, userId: client.id });
  expect([await standingOf(orderId), await db.order.count(), await minutesOf(client)]).toEqual([
    ["written off", 0],
    1,
    0,
  ]);
  expect(await checkIntegrity()).toEqual([]);
});

import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { centsInUnit } from "~/domain/basics/currency";
import { sum } from "~/domain/basics/numbers";
import { contentOf, documentNumber } from "~/domain/documents/document";
import { issueCreditNote } from "~/domain/payments/credit-note.server";
import { undoPayment } from "~/domain/payments/record-payment.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import { totalTax } from "~/domain/tax/compute";
import { startAccountingExport } from "~/domain/transfer/accounting/download.server";
import { accountingNames } from "~/domain/transfer/accounting/names.server";
import { setClock } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { configure, makeClient, order } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { fee, hours, invoice, QUEBEC, taxSiteAt, transfer, VAT } from "../support/invoices";
import { receiveAll, sell } from "../support/payments";
import { upgradedFrom } from "../support/releases";
import { reportFigures } from "../support/reports";

type Row = Record<string, string>;

const ALWAYS = { from: "2000-01-01", to: "2099-12-31" };

async function filesOf(name: string, days = ALWAYS): Promise<Row[][]> {
  const file = await startAccountingExport({ actor: SYSTEM, name, period: periodOf(days) });
  if ("csv" in file) return [parse<Row>(file.csv, { columns: true })];
  const chunks = [];
  for await (const chunk of file.zip) chunks.push(chunk);
  const parts = Object.values(unzipSync(Buffer.concat(chunks)));
  return parts.map((part) => parse<Row>(strFromU8(part), { columns: true }));
}

async function rowsOf(name: string, days = ALWAYS): Promise<Row[]> {
  return (await filesOf(name, days)).flat();
}

/** Fails for a figure with a fraction of a cent, which the product would round. */
function cents(figure: string | number = 0): number {
  const exact = Number(figure) * centsInUnit();
  expect(exact).toBeCloseTo(Math.round(exact), 5);
  return Math.round(exact);
}

/** Net and tax by number, as each product would work them out. Credits are negative. */
async function imported(): Promise<Record<string, number[]>[]> {
  const xero: Record<string, number[]> = {};
  const quickBooks: Record<string, number[]> = {};
  function add(totals: typeof xero, number: string, net: number, tax: number): void {
    const [netSoFar = 0, taxSoFar = 0] = totals[number] ?? [];
    totals[number] = [netSoFar + net, taxSoFar + tax];
  }
  for (const row of await rowsOf("xero")) {
    const net = (Number(row["*Quantity"]) * cents(row["*UnitAmount"])) / centsInUnit();
    add(xero, row["*InvoiceNumber"]!, cents(net), cents(row.TaxAmount));
  }
  for (const [name, sign] of [
    ["quickbooks", 1],
    ["quickbooks-credits", -1],
  ] as const) {
    for (const row of await rowsOf(name)) {
      const net = cents(row["*ItemAmount"]);
      expect(cents(Number(row.ItemQuantity) * Number(row.ItemRate))).toBe(net);
      add(
        quickBooks,
        row["*InvoiceNo"] ?? row["*CreditMemoNo"]!,
        sign * net,
        sign * cents(row.ItemTaxAmount),
      );
    }
  }
  return [xero, quickBooks];
}

async function frozen(where: Prisma.BillingDocumentWhereInput = {}) {
  const documents = await db.billingDocument.findMany({ where });
  return Object.fromEntries(
    documents.map((document) => {
      const tax = totalTax(contentOf(document).taxes);
      const figures = [document.totalCents - tax, tax];
      const isCredit = document.kind === "credit_note";
      return [documentNumber(document), figures.map((figure) => (isCredit ? 0 - figure : figure))];
    }),
  );
}

test.each(["usd", "jpy"])(
  "in %s, every document's rows add up to its net and tax",
  async (currency) => {
    await freshDatabase();
    await configure("formats", { currency });
    const { id: vat } = await db.taxRate.create({ data: VAT });
    await taxSiteAt(QUEBEC);
    const client = await makeClient();
    for (let step = 1; step <= 6; step++) {
      const orderId = await invoice(client, [
        hours(1, { quantity: null, minutes: 7 * step, unitPriceCents: 14_999 }),
        fee(3333 * step, { quantity: 1333 }),
        fee(3333, { tax: vat }),
        fee(3333, { tax: vat, quantity: 2500 }),
        fee(-101 * step),
        fee(step % 2 ? 1000 : -1000, { tax: null }),
      ]);
      await issueCreditNote({ actor: SYSTEM, orderId, amounts: [null, 17 * step, 1] });
      const paymentId = await transfer(orderId);
      for (const amountCents of [1, 997 * step, undefined]) {
        const { amountCents: paid } = await db.payment.findUniqueOrThrow({
          where: { id: paymentId },
        });
        await refundPayment({
          actor: SYSTEM,
          paymentId,
          amountCents: amountCents ?? paid - 1 - 997 * step,
          reason: null,
        });
      }
    }
    const expected = await frozen({ kind: { not: "receipt" } });
    expect(Object.keys(expected)).toHaveLength(30);
    expect(await imported()).toEqual([expected, expected]);
  },
);

test("an invoice has the names of the books, its own quantities where they are exact, and no discount for QuickBooks", async () => {
  await freshDatabase();
  setClock("2027-04-01T02:00:00Z");
  await taxSiteAt(VAT);
  const taxNames = [{ label: "VAT 19%", xero: "Output 19", quickBooks: null }];
  await configure("accounting", { accountCode: "090", dateOrder: "dmy", taxNames });
  const client = await makeClient({ billingName: "=Acme: West" });
  const lines = [hours(1.5), hours(1, { quantity: null, minutes: 70 }), fee(-4000)];
  await invoice(client, lines, { dueOn: "2027-04-14" });

  const march = { from: "2027-03-01", to: "2027-03-31" };
  const xero = await rowsOf("xero", march);
  expect(xero[0]).toMatchObject({
    "*ContactName": "'=Acme: West",
    "*InvoiceDate": "31/03/2027",
    "*DueDate": "14/04/2027",
    "*AccountCode": "090",
    "*TaxType": "Output 19",
  });
  expect(xero.map((row) => [row["*Quantity"], row["*UnitAmount"], row.TaxAmount])).toEqual([
    ["1.5", "150", "42.75"],
    ["1", "175", "33.25"],
    ["1", "-40", "-7.6"],
  ]);
  expect(xero[1]!["*Description"]).toContain("(1h 10m at $150.00 an hour)");
  expect(await rowsOf("quickbooks", march)).toMatchObject([
    { "*Customer": "'=Acme - West", "*ItemAmount": "202.5", "*ItemTaxCode": "VAT 19%" },
    { "*ItemAmount": "157.5" },
  ]);
  expect(await rowsOf("xero", { from: "2027-04-01", to: "2027-04-30" })).toEqual([]);

  await db.taxRate.updateMany({ data: { rate: 16_000 } });
  await configure("accounting", { taxNames: [] });
  const labels = (await accountingNames(SYSTEM)).taxNames.map(({ label }) => label);
  expect(labels).toEqual(["No tax", "Exempt", "Reverse charge", "VAT 16%", "VAT 19%"]);
});

test("a card purchase goes once, a reversal is a sale again, and tests never go", async () => {
  const stripe = await freshShop();
  const sale = await sell("hours-1", stripe);
  const refundId = await stripe.refundInDashboard(sale.intent, 5000);
  await receiveAll(stripe);
  await stripe.setRefundStatus(refundId, "failed");
  await receiveAll(stripe);
  await invoice(sale.client, [fee(100)], { isTest: true });
  const mistake = await sell("hours-2");
  const orderId = mistake.order.id;
  await undoPayment({ actor: SYSTEM, orderId, paymentId: mistake.paymentId, reason: "A mistake" });
  await transfer(orderId);

  const expected = {
    "R-00001": [15_000, 0],
    "CN-00001": [-5000, 0],
    "CN-00002": [5000, 0],
    "R-00002": [30_000, 0],
    "R-00002-V": [-30_000, 0],
    "INV-00001": [30_000, 0],
  };
  expect(await imported()).toEqual([expected, expected]);
  expect(Object.keys((await rowsOf("quickbooks"))[0]!).join()).toBe(
    "*InvoiceNo,*Customer,*InvoiceDate,*DueDate,Terms,Location,Memo,Item(Product/Service),ItemDescription,ItemQuantity,ItemRate,*ItemAmount,Service Date",
  );
});

test("an undone payment leaves an imported month's file as it was, and both months tie to the tax report", async () => {
  await freshShop();
  setClock("2027-03-12T15:00:00Z");
  await taxSiteAt(VAT);
  const orderId = await order(await makeClient(), "hours-2");
  const paymentId = await transfer(orderId);
  const march = { from: "2027-03-01", to: "2027-03-31" };
  const before = await rowsOf("xero", march);

  setClock("2027-04-12T15:00:00Z");
  await undoPayment({ actor: SYSTEM, orderId, paymentId });
  await transfer(orderId);
  expect(await rowsOf("xero", march)).toEqual(before);
  for (const [days, Net, Tax] of [
    [march, 30_000, 5700],
    [{ from: "2027-04-01", to: "2027-04-30" }, 0, 0],
  ] as const) {
    const rows = await rowsOf("xero", days);
    const total = (column: string) => sum(rows.map((row) => cents(row[column])));
    expect([total("*UnitAmount"), total("TaxAmount")]).toEqual([Net, Tax]);
    expect(await reportFigures("tax", days)).toMatchObject({ Net, Tax });
  }
});

test("a period too long for one import comes as several files, with no document split", async () => {
  await freshDatabase();
  const client = await makeClient();
  await invoice(client, [fee(100), fee(200), fee(300)]);
  const first = await db.billingDocument.findFirstOrThrow({ omit: { id: true } });
  const copies = Array.from({ length: 249 }, (_, index) => ({ ...first, number: index + 2 }));
  await db.billingDocument.createMany({ data: copies as Prisma.BillingDocumentCreateManyInput[] });
  expect((await filesOf("xero")).map(({ length }) => length)).toEqual([498, 252]);
  expect((await filesOf("quickbooks")).map(({ length }) => length)).toEqual([300, 300, 150]);
});

test("release 1.0's refunds and cancellations, which have no credit note, come off its sales", async () => {
  await upgradedFrom("1.0.0");
  const orders = await db.order.findMany({
    where: { isTest: false, documents: { some: {} } },
    include: { credits: { where: { reversedAt: null } } },
  });
  const credited = sum(
    orders.flatMap(({ credits }) => credits.map(({ totalCents }) => totalCents)),
  );
  expect(credited).toBeGreaterThan(0);
  const sold = sum(orders.map(({ priceCents }) => priceCents));
  for (const totals of await imported())
    expect(sum(Object.values(totals).flat())).toBe(sold - credited);
});

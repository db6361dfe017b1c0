import { businessDate } from "~/domain/settings/books.server";
import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { type Insert, seededId, writeRows } from "./agency";

const RATE = { id: seededId("rate", 0), name: "VAT", rate: 20_000 };
const PARTY = { name: "Client", company: null, address: null, taxId: null, email: "a@b.example" };

type LastNumbers = Record<"INV" | "R" | "CN", number>;

interface Billed {
  insert: Insert;
  numbers: LastNumbers;
  orderId: string;
}

/** Nets are multiples of five cents, so the tax needs no rounding. */
function priced(netCents: number): { taxCents: number; totalCents: number; taxes: object } {
  const taxCents = netCents / 5;
  const part = { rateId: RATE.id, name: RATE.name, rate: RATE.rate, netCents, taxCents };
  return {
    taxCents,
    totalCents: netCents + taxCents,
    taxes: { treatment: "taxed", note: null, parts: [part] },
  };
}

function addDocument(
  { insert, numbers, orderId }: Billed,
  series: keyof LastNumbers,
  { netCents, ...dates }: { netCents: number; issuedAt: Date; dueOn?: string },
): string {
  const { taxes, totalCents } = priced(netCents);
  const kind = { INV: "invoice", R: "receipt", CN: "credit_note" }[series];
  const number = (numbers[series] += 1);
  const id = seededId(`paper-${series}`, number);
  insert("BillingDocument", {
    ...{ id, orderId, kind, series, number, ...dates },
    ...{ seller: PARTY, buyer: PARTY, taxes, totalCents, currency: "usd" },
    lines: [{ title: "Project fee", detail: "", minutes: 0, amountCents: netCents }],
  });
  return id;
}

/** Due in 14 days. It is part paid after 10, one in seven is credited after 20, and the rest comes after 45. */
function addInvoice(billed: Billed, clientId: string, age: number): void {
  const { insert, orderId } = billed;
  const on = (day: number): Date => fromNow((day - age) * DAY_MS);
  const [netCents, firstCents] = [100_000, 40_000];
  const creditCents = age % 7 === 0 && age >= 20 ? 10_000 : 0;
  const payments = [
    { day: 10, netCents: firstCents },
    { day: 45, netCents: netCents - firstCents - creditCents },
  ].filter(({ day }) => day <= age);
  const unpaid = payments.reduce((left, paid) => left - paid.netCents, netCents - creditCents);
  const { taxes, taxCents, totalCents } = priced(netCents);
  const dueOn = businessDate(on(14));

  insert("Order", {
    ...{ id: orderId, clientId, origin: "written", method: "invoice", createdAt: on(0), dueOn },
    ...{ priceCents: totalCents, taxCents, taxes, outstandingCents: priced(unpaid).totalCents },
    paidAt: unpaid > 0 ? null : on(45),
  });
  insert("OrderLine", {
    ...{ id: orderId, orderId, kind: "fee", description: "Project fee", taxRateId: RATE.id },
    ...{ unitPriceCents: netCents, netCents },
  });
  addDocument(billed, "INV", { netCents, issuedAt: on(0), dueOn });
  for (const { day, ...paid } of payments) {
    const money = priced(paid.netCents);
    insert("Payment", {
      ...{ id: `${orderId}-${day}`, orderId, method: "invoice", settlesOrder: true },
      ...{ amountCents: money.totalCents, taxCents: money.taxCents, receivedAt: on(day) },
    });
  }
  if (creditCents > 0) {
    const credit = priced(creditCents);
    insert("Credit", {
      ...{ id: orderId, orderId, kind: "correction", createdAt: on(20) },
      ...{ lineCents: [creditCents], taxPartCents: [credit.taxCents] },
      ...{ taxCents: credit.taxCents, totalCents: credit.totalCents },
      documentId: addDocument(billed, "CN", { netCents: creditCents, issuedAt: on(20) }),
    });
  }
  if (unpaid === 0) addDocument(billed, "R", { netCents, issuedAt: on(45) });
}

/** Adds to a seeded agency an invoice with tax for each day up to today, for its first few clients in turn. */
export async function seedInvoices(size: { clients: number; days: number }): Promise<void> {
  const receipts = await db.billingDocument.count({ where: { series: "R" } });
  const numbers = { INV: 0, R: receipts, CN: 0 };
  writeRows((insert) => {
    insert("TaxRate", { ...RATE, archivedAt: now() });
    for (let age = size.days - 1; age >= 0; age -= 1) {
      const orderId = seededId("invoice", size.days - age);
      addInvoice({ insert, numbers, orderId }, seededId("user", age % size.clients), age);
    }
  });
  // Only now, since a settled order takes no further payment.
  await db.order.updateMany({
    where: { status: "open", paidAt: { not: null } },
    data: { status: "paid" },
  });
  for (const [series, lastNumber] of Object.entries(numbers)) {
    await db.documentCounter.upsert({
      where: { series },
      create: { series, lastNumber },
      update: { lastNumber },
    });
  }
}

import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { sum } from "~/domain/basics/numbers";
import { addMinutes, editLot } from "~/domain/ledger/adjust-lot.server";
import { expireDueLots, setLotExpiry } from "~/domain/ledger/expiry.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { lotVersion } from "~/domain/ledger/lot";
import { valueOldLots } from "~/domain/ledger/value-old-lots.server";
import { deleteDraft, findDraft, inputOf } from "~/domain/orders/drafts.server";
import { undoPayment } from "~/domain/payments/record-payment.server";
import { writeInvoice } from "~/domain/receivables/issue.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { showReport } from "~/domain/reports/month-end/open.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import { renewRetainers } from "~/domain/retainers/renew.server";
import { deleteLot } from "~/domain/sessions/void-lot.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import type { Days } from "~/domain/statements/period.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { repairAfterWrongClock } from "~/domain/system/wrong-clock.server";
import { importClients } from "~/domain/transfer/import/apply.server";
import { readImportFile } from "~/domain/transfer/import/read-file.server";
import { setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { seedAgency } from "../../sandbox/samples/agency";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { freshDatabase } from "../support/domain";
import { fee, hours, invoice, taxSiteAt, transfer, VAT } from "../support/invoices";
import { mergeInto } from "../support/merging";
import { upgradedFrom } from "../support/releases";
import { everyFigure, reportFigures, reportFile } from "../support/reports";
import { elapse } from "../support/sessions";
import { work } from "../support/work";

const actor = SYSTEM;
const MARCH = { from: "2027-03-01", to: "2027-03-31" };
const APRIL = { from: "2027-04-01", to: "2027-04-30" };
const ALWAYS = { from: "1900-01-01", to: "9998-12-31" };

/** Each figure that is not nothing, as its minutes and its cents. */
async function roll(days: Days) {
  const [minutes, cents] = [
    await reportFigures("prepaid", days, { in: "hours" }),
    await reportFigures("prepaid", days),
  ];
  const pairs = Object.keys(cents).map(
    (label) => [label.toLowerCase(), [minutes[label], cents[label]]] as const,
  );
  return Object.fromEntries(pairs.filter(([, pair]) => pair.some(Boolean)));
}

async function inMarch() {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  return { staff: await makeAdmin(), client: await makeClient() };
}

/** Ten hours for $1,500, of which four are used in March. It is then April. */
async function partlyUsed() {
  const { staff, client } = await inMarch();
  const orderId = await invoice(client, [hours(10)]);
  const paymentId = await transfer(orderId);
  await work(staff, client, { minutes: 240 });
  setClock("2027-04-02T15:00:00Z");
  return { staff, client, orderId, paymentId, lotId: (await db.lot.findFirstOrThrow()).id };
}

const PARTLY_USED = { sold: [600, 150_000], used: [240, 60_000], closing: [360, 90_000] };
const opening = PARTLY_USED.closing;

test("hours are worth their line net of tax and discounts, and the last minute takes the last cent", async () => {
  const { staff, client } = await inMarch();
  await taxSiteAt(VAT);
  await transfer(await invoice(client, [hours(1), fee(-5000)]));
  await buy(client, "hours-2", { testMode: true, service: "crm-solutions" });
  for (let third = 0; third < 3; third += 1) await work(staff, client, { minutes: 20 });

  expect(await roll(MARCH)).toEqual({ sold: [60, 10_000], used: [60, 10_000] });
  const rows = await reportFile("prepaid", MARCH, { rows: "used" });
  expect(rows.map((row) => row["Value (USD)"])).toEqual(["33.33", "33.34", "33.33"]);
});

test("a refund takes its amount, and from used hours only what those left cannot bear", async () => {
  const { paymentId } = await partlyUsed();
  await refundPayment({ actor, paymentId, amountCents: 30_100 });
  expect(await roll(APRIL)).toEqual({ opening, refunded: [120, 30_100], closing: [240, 59_900] });

  await refundPayment({ actor, paymentId, amountCents: 89_900 });
  expect(await roll(APRIL)).toEqual({ opening, used: [0, -30_000], refunded: [360, 120_000] });
  expect(await roll(MARCH)).toEqual(PARTLY_USED);
});

test("a discount, a new price and added minutes revalue the whole lot on their own day", async () => {
  const { lotId } = await partlyUsed();
  await discountLot({ actor, lotId, percent: 10 });
  const refunded = [0, 15_000];
  expect(await roll(APRIL)).toEqual({
    opening,
    refunded,
    used: [0, -6000],
    closing: [360, 81_000],
  });

  const lot = await db.lot.findFirstOrThrow();
  await editLot({
    actor,
    lotId,
    ...lot,
    version: lotVersion(lot),
    priceCents: 120_000,
    reason: null,
  });
  await addMinutes({ actor, lotId, minutes: 120 });
  expect(await roll(APRIL)).toEqual({
    opening,
    refunded,
    granted: [120, -15_000],
    used: [0, -20_000],
    closing: [480, 80_000],
  });
  expect(await roll(MARCH)).toEqual(PARTLY_USED);
});

test("an undone payment takes back the hours left, until it is paid again", async () => {
  const { orderId, paymentId } = await partlyUsed();
  await undoPayment({ actor, orderId, paymentId });
  expect(await roll(APRIL)).toEqual({ opening, refunded: opening });
  await transfer(orderId);
  expect(await roll(APRIL)).toEqual({ opening, closing: opening });
});

test("a late expiry and late work count in their own month while it is open, and then today", async () => {
  const { staff, client, lotId } = await partlyUsed();
  setClock("2027-03-20T15:00:00Z");
  await setLotExpiry({ actor, lotId, expiresOn: "2027-03-31" });
  setClock("2027-04-02T15:00:00Z");
  await expireDueLots();
  await work(staff, client, { date: "2027-03-30" });
  const march = { sold: [600, 150_000], used: [300, 75_000], expired: [300, 75_000] };
  expect([await roll(MARCH), await roll(APRIL)]).toEqual([march, {}]);

  await closeBooksThrough(actor, MARCH.to);
  await setLotExpiry({ actor, lotId, expiresOn: null });
  expect(await roll(MARCH)).toEqual(march);
  expect(await roll(APRIL)).toEqual({ expired: [-300, -75_000], closing: [300, 75_000] });
});

test("hours that a clock running ahead expired are back, in every period", async () => {
  const { staff, client, lotId } = await partlyUsed();
  await setLotExpiry({ actor, lotId, expiresOn: "2027-12-31" });
  setClock("2028-04-02T15:00:00Z");
  await expireDueLots();
  setClock("2027-04-02T15:00:00Z");
  for (let run = 0; run < 8; run += 1) {
    await repairAfterWrongClock();
    elapse(10);
  }
  await work(staff, client);
  expect(await roll(APRIL)).toEqual({ opening, used: [60, 15_000], closing: [300, 75_000] });
  expect((await roll(ALWAYS)).expired).toBeUndefined();
});

test("imports and grants are granted, deleted hours expire, and a merge moves value between clients", async () => {
  const { client } = await partlyUsed();
  const sheet =
    "Email,First name,Last name,Service,Hours,Value\na@example.com,Old,Hand,Web Development,2,200\n";
  await importClients({
    actor,
    file: await readImportFile(Buffer.from(sheet)),
    sendInvitations: false,
  });
  const gift = { email: client.email, service: "web-development", reason: null, expiresOn: null };
  await deleteLot({ actor, lotId: await grantHours({ actor, ...gift, minutes: 30 }) });
  const survivor = await db.user.findUniqueOrThrow({ where: { email: "a@example.com" } });
  await mergeInto(client.clientId, survivor.clientId);

  expect(await roll(APRIL)).toEqual({
    opening,
    granted: [150, 20_000],
    expired: [30, 0],
    closing: [480, 110_000],
  });
  expect(await reportFile("prepaid", APRIL)).toMatchObject([
    { Client: "Old Hand", "Granted (USD)": "1100", "Closing (minutes)": "480" },
    {
      Client: "Merged into Old Hand",
      "Opening (USD)": "900",
      "Granted (USD)": "-900",
      "Closing (USD)": "0",
    },
  ]);
  expect(
    await reportFile("prepaid", MARCH, { rows: "closing", client: client.clientId }),
  ).toMatchObject([{ "Time (minutes)": "360", "Value (USD)": "900" }]);
});

test("a retainer's draft is sold at its fee, and changing or deleting the draft counts that day", async () => {
  const { staff, client } = await inMarch();
  await makeRetainer(client, { needsReview: true });
  await makeRetainer(await makeClient(), { needsReview: true });
  await work(staff, client, { minutes: 300 });
  const [kept, dropped] = await db.order.findMany({ orderBy: { id: "asc" } });
  setClock("2027-04-02T15:00:00Z");

  const draft = inputOf(await findDraft(db, kept!.id));
  const lines = draft.lines.map((line) => ({ ...line, unitPriceCents: 100_000 }));
  await writeInvoice({ actor, orderId: kept!.id, ...draft, lines, intent: "issue" });
  await deleteDraft({ actor, orderId: dropped!.id });

  expect(await roll(MARCH)).toEqual({
    sold: [1200, 240_000],
    used: [300, 60_000],
    closing: [900, 180_000],
  });
  expect(await roll(APRIL)).toEqual({
    opening: [900, 180_000],
    sold: [0, -140_000],
    used: [0, -10_000],
    expired: [600, 0],
    closing: [300, 50_000],
  });
});

test("hours above a rollover cap expire in the period that ended", async () => {
  const { client } = await inMarch();
  setClock("2027-03-01T15:00:00Z");
  await transfer(
    (
      await db.order.findFirstOrThrow({
        where: {
          retainerId: await makeRetainer(client, { rolloverMonths: 1, rolloverCapMinutes: 120 }),
        },
      })
    ).id,
  );
  setClock("2027-04-01T15:00:00Z");
  await renewRetainers();
  expect(await roll(MARCH)).toMatchObject({ expired: [480, 96_000], closing: [120, 24_000] });
});

test("an upgrade finds the same past from the ledger, the credits and the audit log", async () => {
  const { staff, client, paymentId, lotId } = await partlyUsed();
  await discountLot({ actor, lotId, percent: 25 });
  elapse(60);
  await refundPayment({ actor, paymentId, amountCents: 20_000 });
  elapse(24 * 60);
  const lot = await db.lot.findFirstOrThrow();
  await editLot({
    actor,
    lotId,
    ...lot,
    version: lotVersion(lot),
    priceCents: 70_001,
    reason: null,
  });
  elapse(1);
  await work(staff, client);
  await mergeInto(client.clientId, (await makeClient()).clientId);
  const before = [await everyFigure(MARCH), await everyFigure(APRIL)];

  await db.hoursMovement.deleteMany();
  await valueOldLots();
  expect([await everyFigure(MARCH), await everyFigure(APRIL)]).toEqual(before);
});

test("release 1.0's hours are sold for what was paid, and close at what its lots hold", async () => {
  await upgradedFrom("1.0.0");
  const lots = await db.lot.findMany({ where: { isTest: false }, include: { line: true } });
  const { sold, refunded, closing } = await roll(ALWAYS);
  const credits = await db.credit.findMany({
    where: { reversedAt: null, order: { lots: { some: { isTest: false } } } },
  });

  expect(sold![1]).toBe(sum(lots.map(({ line }) => line?.netCents ?? 0)));
  expect(refunded![1]).toBe(sum(credits.map(({ totalCents }) => totalCents)));
  expect(closing![0]).toBe(sum(lots.map((lot) => lot.totalMinutes - lot.usedMinutes)));
  expect(await checkIntegrity()).toEqual([]);
});

test("after a long history, clients who only held hours share a row of the page, but not of the file", async () => {
  await inMarch();
  seedAgency({ clients: 40, orders: 120, tickets: 0 });
  const spent = { month: "2017-01", minutes: 0, cents: 0 };
  await db.hoursMonth.createMany({
    data: Array.from({ length: 2000 }, (_, index) => ({ clientId: `gone-${index}`, ...spent })),
  });
  await valueOldLots();
  const days = { from: "2027-02-03", to: "2027-02-28" };
  const request = { actor, name: "prepaid", period: periodOf(days), filter: {} };
  const {
    figures,
    tables: [table],
  } = await showReport(request, () => 99);

  expect(table!.list.rows.at(-1)!.cells[0]!.value).toBe("Clients with no movement");
  expect(table!.total!.cells.slice(1).map(({ value }) => value)).toEqual(
    figures.map(({ value }) => value),
  );
  for (const [rows, column] of [
    [undefined, "Closing (USD)"],
    ["closing", "Value (USD)"],
  ] as const) {
    const file = await reportFile("prepaid", days, { rows });
    expect(file.length).toBeGreaterThan(35);
    expect(sum(file.map((row) => Math.round(Number(row[column]) * 100)))).toBe(
      figures.at(-1)!.value,
    );
  }
});

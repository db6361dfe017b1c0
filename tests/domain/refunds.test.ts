import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { createLot, forfeitFreeMinutes, postEntry } from "~/domain/ledger/entries.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { voidLot } from "~/domain/sessions/void-lot.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { flagMessages, mailSubjects, type Sale, sell, totalRevenue } from "../support/payments";
import { book } from "../support/sessions";

function refund({ paymentId }: Sale, amountCents?: number) {
  return refundPayment({ actor: SYSTEM, paymentId, amountCents });
}

function bookHour({ client }: Sale, daysAhead: number): Promise<string> {
  return bookSession({
    actor: SYSTEM,

    clientId: client.id,
    service: "web-development",
    isTest: false,
    minutes: 60,
    startsAt: fromNow(daysAhead * DAY_MS),
  });
}

async function use(sale: Sale, used: number): Promise<void> {
  const entry = { actor: SYSTEM, lot: await sale.lot(), change: { used }, reason: "Work" };
  await transact((tx) => postEntry(tx, { ...entry, kind: "adjust" }));
}

async function sessionStatuses(): Promise<string[]> {
  const sessions = await db.consultingSession.findMany({ orderBy: { startsAt: "asc" } });
  return sessions.map(({ status }) => status);
}

test("partial refunds round down on their running total, and the last takes the rest", async () => {
  await freshDatabase();
  const sale = await sell("hours-1");
  const left: number[] = [];
  for (const cents of [100, 100, 100, 5000, undefined]) {
    await refund(sale, cents);
    left.push((await sale.lot()).totalMinutes);
  }
  expect(left).toEqual([60, 60, 59, 39, 0]);
  expect(await totalRevenue()).toBe(0);
  await expect(refund(sale, 1)).rejects.toThrow("Nothing is left");
});

test("a refund is of a cent up to what is left, even when two race", async () => {
  await freshDatabase();
  const sale = await sell("hours-1");
  await expect(refund(sale, 0)).rejects.toThrow("from $0.01 to $150.00");
  await expect(refund(sale, 15_001)).rejects.toMatchObject({ field: "amount" });
  const results = await Promise.allSettled([refund(sale, 10_000), refund(sale, 10_000)]);
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect(await totalRevenue()).toBe(5000);
});

test("a discount keeps the minutes, and later refunds work from the lower price", async () => {
  await freshDatabase();
  const sale = await sell("hours-4");
  const lotId = (await sale.lot()).id;
  const actor = { ...SYSTEM, submissionKey: "same form" };
  await discountLot({ actor, lotId, percent: 25 });
  await discountLot({ actor, lotId, percent: 25 });
  expect(await sale.lot()).toMatchObject({ totalMinutes: 240, priceCents: 45_000 });
  expect(await mailSubjects(sale.client)).toContain("Your discount of $150.00");

  await refund(sale, 22_500);
  await discountLot({ actor: SYSTEM, lotId, percent: 10 });
  expect(await sale.lot()).toMatchObject({ totalMinutes: 120, priceCents: 20_250 });
  await refund(sale);
  expect(await sale.lot()).toMatchObject({ totalMinutes: 0, priceCents: 0 });
  await expect(discountLot({ actor: SYSTEM, lotId, percent: 10 })).rejects.toThrow("no price left");
});

test("a discount on granted hours lowers their price and moves no money", async () => {
  await freshDatabase();
  const grant = { actor: SYSTEM, clientId: (await makeClient()).id, service: "crm-solutions" };
  const details = { label: "Gift", reason: "Gift", minutes: 60, priceCents: 1005 };
  const lot = await transact((tx) => createLot(tx, { ...grant, ...details, source: "grant" }));
  await discountLot({ actor: SYSTEM, lotId: lot.id, percent: 10 });
  expect(await db.lot.findFirst()).toMatchObject({ priceCents: 905, totalMinutes: 60 });
  expect(await db.refund.count()).toBe(0);
});

test("a refund takes available minutes first, then cancels the latest bookings", async () => {
  await freshDatabase();
  setClock("2027-03-01T15:00:00Z");
  const sale = await sell("hours-3");
  await bookHour(sale, 3);
  await bookHour(sale, 2);
  await refund(sale, 15_000);
  expect(await sessionStatuses()).toEqual(["scheduled", "scheduled"]);

  await refund(sale, 2500);
  expect(await sessionStatuses()).toEqual(["scheduled", "cancelled"]);
  expect(await sale.lot()).toMatchObject({ totalMinutes: 110, reservedMinutes: 60 });
  expect(await flagMessages()).toEqual([]);
  expect(await checkIntegrity()).toEqual([]);
});

test("refunding a minute session cancels its pending session", async () => {
  await freshDatabase();
  const sale = await sell("minutes-30");
  await refund(sale);
  expect(await sessionStatuses()).toEqual(["cancelled"]);
  expect(await sale.lot()).toMatchObject({ totalMinutes: 0, reservedMinutes: 0 });
});

test("minutes that are used, or held by a session that was due, are flagged", async () => {
  await freshDatabase();
  setClock("2027-03-01T15:00:00Z");
  const sale = await sell("hours-3");
  await use(sale, 45);
  await bookHour(sale, 1);
  setClock(fromNow(2 * DAY_MS));
  await refund(sale);
  expect(await sale.lot()).toMatchObject({ totalMinutes: 105, usedMinutes: 45 });
  expect(await sessionStatuses()).toEqual(["scheduled"]);
  expect(await flagMessages()).toEqual([expect.stringContaining("but 105 minutes")]);
});

test("refunding expired minutes spares a booking, and leaves none to bring back", async () => {
  await freshDatabase();
  setClock("2027-03-01T15:00:00Z");
  const sale = await sell("hours-3");
  await bookHour(sale, 1);
  await transact(async (tx) => {
    const where = { orderId: sale.order.id };
    const expired = await tx.lot.update({
      where: { id: (await tx.lot.findFirstOrThrow({ where })).id },
      data: { expiresAt: now() },
    });
    await forfeitFreeMinutes(tx, SYSTEM, expired);
  });
  await refund(sale, 30_000);
  expect(await sessionStatuses()).toEqual(["scheduled"]);

  await refund(sale);
  expect(await sessionStatuses()).toEqual(["cancelled"]);
  const _sum = { totalDelta: true } as const;
  const expiries = await db.ledgerEntry.aggregate({ _sum, where: { kind: "expire" } });
  expect(expiries._sum.totalDelta).toBe(0);
  expect(await sale.lot()).toMatchObject({ totalMinutes: 0 });
  expect(await flagMessages()).toEqual([]);
});

test("refunding a voided lot flags only the minutes that were used", async () => {
  await freshDatabase();
  const sale = await sell("hours-2");
  await use(sale, 20);
  const lotId = (await sale.lot()).id;
  await transact((tx) => voidLot(tx, { actor: SYSTEM, lotId, reason: "Deleted" }));
  await refund(sale, 25_000);
  expect(await flagMessages()).toEqual([]);
  await refund(sale);
  expect(await flagMessages()).toEqual([expect.stringContaining("but 20 minutes")]);
});

test("a refund from the dialog names the booking that it would cancel, and waits for a yes", async () => {
  await freshDatabase();
  const { client, paymentId } = await sell("hours-1");
  const sessionId = await book(client, 60, new Date("2099-03-12T14:00Z"));
  const refundAgreeingTo = (amountCents: number, sessionIds: string[]) =>
    refundPayment({
      actor: SYSTEM,
      paymentId,
      amountCents,
      mayCancel: { sessionIds, timeZone: "UTC" },
    });

  await refundAgreeingTo(100, []);
  await expect(refundAgreeingTo(500, [])).rejects.toThrow(
    "A refund of $5.00 cancels the 60-minute session on Mar 12, 2099, 2:00 PM UTC.",
  );
  expect(await totalRevenue()).toBe(14_900);
  await refundAgreeingTo(500, [sessionId]);
  expect(await db.consultingSession.findMany()).toMatchObject([{ status: "cancelled" }]);
});

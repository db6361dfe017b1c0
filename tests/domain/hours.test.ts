import { expect, test } from "vitest";
import { SYSTEM as actor, SYSTEM } from "~/domain/access/principal";
import { addMinutes, deductMinutes, editLot } from "~/domain/ledger/adjust-lot.server";
import { postEntry } from "~/domain/ledger/entries.server";
import { expireDueLots, setLotExpiry, warnOfExpiringLots } from "~/domain/ledger/expiry.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { lotVersion } from "~/domain/ledger/lot";
import { refundPayment } from "~/domain/refunds/refund.server";
import { hoursOverview, lotForAdmin } from "~/domain/reports/hours/admin-list.server";
import { lotHistory } from "~/domain/reports/hours/history.server";
import { logWork } from "~/domain/sessions/add.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { deleteLot } from "~/domain/sessions/void-lot.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import {
  APPEND_ONLY,
  BELOW_ZERO,
  BORN_WITH_MINUTES,
  expectGuarded,
  OFF_THE_LEDGER,
} from "../support/guards";
import { balanceOf, book, elapse } from "../support/sessions";

const service = "web-development";

/** A client with two hours bought for $300. */
async function twoHours() {
  await freshDatabase();
  setClock("2027-03-01T15:00:00Z");
  const client = await makeClient();
  await buy(client, "hours-2");
  const lot = await db.lot.findFirstOrThrow();
  return { client, lot, change: { actor, lotId: lot.id } };
}

function mailsAbout(subject: string) {
  return db.mail.findMany({ where: { subject: { contains: subject } }, orderBy: { id: "asc" } });
}

test("the database refuses to rewrite the ledger, or to take a lot below zero", async () => {
  const { lot } = await twoHours();
  const before = await db.ledgerEntry.findMany();
  const post = (change: object) =>
    transact((tx) => postEntry(tx, { actor, lot, kind: "adjust", change, reason: "Test" }));

  await expectGuarded(db.ledgerEntry.updateMany({ data: { totalDelta: 500 } }), APPEND_ONLY);
  await expectGuarded(db.ledgerEntry.deleteMany(), APPEND_ONLY);
  await expectGuarded(db.lot.updateMany({ data: { totalMinutes: 500 } }), OFF_THE_LEDGER);
  await expectGuarded(
    db.lot.create({ data: { ...lot, id: "copy", orderId: null } }),
    BORN_WITH_MINUTES,
  );
  for (const change of [
    { total: -121 },
    { used: 121 },
    { used: -1 },
    { reserved: 121 },
    { reserved: -1 },
  ]) {
    await expectGuarded(post(change), BELOW_ZERO);
  }
  expect(await db.ledgerEntry.findMany()).toEqual(before);
  expect(await db.lot.findMany()).toEqual([lot]);
});

test("a deduction takes only available minutes, and a repeated form adds once", async () => {
  const { client, change } = await twoHours();
  await book(client, 45);
  const press = { ...change, actor: { ...actor, submissionKey: "one-form" }, minutes: 30 };
  await Promise.all([addMinutes(press), addMinutes(press)]);

  expect(await deductMinutes({ ...change, minutes: 60 })).toBe(60);
  expect(await deductMinutes({ ...change, minutes: 60 })).toBe(45);
  await expect(deductMinutes({ ...change, minutes: 30 })).rejects.toThrow("used or reserved");
  expect(await balanceOf(client)).toMatchObject({
    totalMinutes: 150,
    usedMinutes: 105,
    reservedMinutes: 45,
  });
  expect((await lotHistory(SYSTEM, change.lotId, 1)).rows.map((entry) => entry.reason)).toEqual([
    "Time deducted",
    "Time deducted",
    "Time added",
    "Reserved for a session",
    "Purchased 2 Hours",
  ]);
});

test("an edit posts the difference, and is refused when stale or too small", async () => {
  const { client, lot, change } = await twoHours();
  const edit = { ...change, version: lotVersion(lot), priceCents: 20_000, reason: null };
  await editLot({ ...edit, totalMinutes: 90, usedMinutes: 90 });
  const exhausted = await lotForAdmin(SYSTEM, lot.id);
  expect(exhausted).toMatchObject({ status: "exhausted", priceCents: 20_000 });
  expect((await lotHistory(SYSTEM, lot.id, 1)).rows[0]).toMatchObject({
    totalDelta: -30,
    usedDelta: 90,
  });
  await expect(editLot({ ...edit, totalMinutes: 200, usedMinutes: 0 })).rejects.toThrow(
    "now has 90 of 90",
  );

  await editLot({ ...edit, version: lotVersion(exhausted), totalMinutes: 90, usedMinutes: 30 });
  await book(client, 60);
  const active = await lotForAdmin(SYSTEM, lot.id);
  expect(active.status).toBe("active");
  await expect(
    editLot({ ...edit, version: lotVersion(active), totalMinutes: 89, usedMinutes: 30 }),
  ).rejects.toThrow("at least 90");
});

test("deleting a lot cancels its bookings, frees other lots, and keeps its history", async () => {
  const { client, change } = await twoHours();
  await deductMinutes({ ...change, minutes: 100 });
  await buy(client, "hours-1");
  await book(client, 60);
  await deleteLot(change);

  expect(await db.consultingSession.findMany()).toMatchObject([{ status: "cancelled" }]);
  expect(await balanceOf(client)).toMatchObject({ totalMinutes: 60, availableMinutes: 60 });
  await expect(addMinutes({ ...change, minutes: 30 })).rejects.toThrow("has been deleted");
  expect(await hoursOverview(SYSTEM, { search: "", showsDeleted: false, page: 1 })).toMatchObject({
    stats: { soldMinutes: 60, usedMinutes: 0, clients: 1, revenueCents: 45_000 },
    list: { total: 1 },
  });
  const deleted = await hoursOverview(SYSTEM, {
    search: client.email,
    showsDeleted: true,
    page: 1,
  });
  expect(deleted.list.rows).toMatchObject([{ status: "voided", usedMinutes: 100 }]);
  expect(await checkIntegrity()).toEqual([]);
});

test("spending takes from the lot that expires first, then the oldest", async () => {
  const { client } = await twoHours();
  const work = { actor, email: client.email, service };
  for (const expiresOn of [null, "2027-06-01", "2027-04-01"]) {
    await grantHours({ ...work, minutes: 30, reason: null, expiresOn });
  }
  await logWork({ ...work, minutes: 40, note: "Notes" });
  const usedByLot = async () =>
    (await db.lot.findMany({ orderBy: { id: "asc" } })).map((lot) => lot.usedMinutes);
  expect(await usedByLot()).toEqual([0, 0, 10, 30]);
  await logWork({ ...work, minutes: 25, note: "Notes" });
  expect(await usedByLot()).toEqual([5, 0, 30, 30]);
});

test("hours last to the end of their day, with one warning, and a reservation outlives them", async () => {
  const { client, change } = await twoHours();
  await expect(setLotExpiry({ ...change, expiresOn: "2027-02-28" })).rejects.toThrow("in the past");
  await expect(setLotExpiry({ ...change, expiresOn: "2027-02-30" })).rejects.toThrow(
    "Enter a date",
  );
  await setLotExpiry({ ...change, expiresOn: "2027-03-14" });
  const step = { actor, sessionId: await book(client, 30, new Date("2027-03-20T15:00:00Z")) };
  await warnOfExpiringLots();
  expect(await mailsAbout("expire")).toEqual([]);

  for (const instant of ["2027-03-08T15:00:00Z", "2027-03-15T03:59:59Z"]) {
    setClock(instant);
    await warnOfExpiringLots();
    await expireDueLots();
  }
  expect(await mailsAbout("expire")).toMatchObject([
    { subject: "Your Web Development hours expire on Mar 14, 2027" },
  ]);
  expect((await balanceOf(client))?.availableMinutes).toBe(90);

  elapse(0, 1);
  await expect(book(client, 15)).rejects.toThrow("no minutes available");
  await expireDueLots();
  expect(await balanceOf(client)).toMatchObject({ totalMinutes: 30, reservedMinutes: 30 });
  await startTimer(step);
  elapse(10);
  await stopTimer(step);
  expect(await balanceOf(client)).toMatchObject({ totalMinutes: 10, usedMinutes: 10 });

  await setLotExpiry({ ...change, expiresOn: "2027-04-01" });
  await setLotExpiry({ ...change, expiresOn: null });
  expect(await balanceOf(client)).toMatchObject({ totalMinutes: 120, availableMinutes: 110 });
});

test("lifting an expiry does not bring back minutes that were refunded since", async () => {
  const { client, change } = await twoHours();
  await setLotExpiry({ ...change, expiresOn: "2027-03-02" });
  setClock("2027-03-05T15:00:00Z");
  await expireDueLots();
  await refundPayment({
    actor,
    paymentId: (await db.payment.findFirstOrThrow()).id,
    amountCents: 22_500,
  });
  await setLotExpiry({ ...change, expiresOn: null });
  expect((await balanceOf(client))?.availableMinutes).toBe(30);
});

test("the low-balance mail goes once for each crossing, with a link to buy more", async () => {
  const { client, change } = await twoHours();
  const work = (minutes: number) =>
    logWork({ actor, email: client.email, service, minutes, note: "Notes" });
  await work(60);
  await book(client, 15);
  expect(await mailsAbout("running low")).toEqual([]);

  await work(1);
  await work(10);
  await buy(client, "hours-1");
  await deductMinutes({ ...change, minutes: 30 });
  await work(40);
  const button = { path: "/consult?service=web-development&type=hours" };
  expect(await mailsAbout("running low")).toMatchObject([
    { recipient: client.email, content: { heading: "You have 0h 59m left", button } },
    { content: { heading: "You have 0h 39m left" } },
  ]);
});

import { expect, test } from "vitest";
import { asPerson, SYSTEM as actor, SYSTEM } from "~/domain/access/principal";
import { correctSession } from "~/domain/payments/correct-session.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { sessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import {
  nextSessionOf,
  sessionsInOrder,
  sessionsOfClient,
} from "~/domain/reports/sessions/client-list.server";
import { createAfterwardsSession, logWork } from "~/domain/sessions/add.server";
import { completeDueTimers } from "~/domain/sessions/auto-complete.server";
import { deleteSession } from "~/domain/sessions/delete.server";
import { extendTimer } from "~/domain/sessions/extend.server";
import { billedMinutes, formatTimer } from "~/domain/sessions/timer";
import {
  pauseTimer,
  resumeTimer,
  startTimer,
  stopTimer,
} from "~/domain/sessions/timer-steps.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { setClock } from "~/platform/clock";
import { closeDatabase, db, openDatabase } from "~/platform/db/client.server";
import { databaseFile } from "~/platform/paths.server";
import { buy, checkout, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { balanceOf, book, elapse } from "../support/sessions";

const service = "web-development";

/** A client with a pending $75 half hour, at 23:50 in New York. */
async function halfHour() {
  await freshDatabase();
  setClock("2027-03-12T04:50:00Z");
  const client = await makeClient();
  await buy(client, "minutes-30");
  const { id: sessionId } = await db.consultingSession.findFirstOrThrow();
  return { client, step: { actor, sessionId } };
}

/** A running pay-afterwards hour at $150. */
async function afterwardsHour() {
  setClock(new Date());
  const client = await makeClient();
  const terms = { email: client.email, service, minutes: 60, priceCents: 15_000 };
  const step = { actor, sessionId: await createAfterwardsSession({ actor, ...terms }) };
  await startTimer(step);
  return { client, step };
}

function sessionOf({ sessionId }: { sessionId: string }) {
  return db.consultingSession.findUniqueOrThrow({ where: { id: sessionId } });
}

test("minutes are rounded up from the seconds that the display shows", () => {
  expect([0, 999, 1000, 600_999, 601_000].map(billedMinutes)).toEqual([0, 0, 1, 10, 11]);
  expect([0, 61, 3600].map(formatTimer)).toEqual(["0:00", "1:01", "60:00"]);
});

test("case 8: a prepaid $75 half hour stopped at 10:01 uses 11 minutes, with no new charge", async () => {
  const { client, step } = await halfHour();
  await startTimer(step);
  elapse(10, 1);
  const outcome = await stopTimer({ ...step, note: "Fixed the checkout" });

  expect(outcome).toMatchObject({ usedMinutes: 11, releasedMinutes: 19, billedCents: null });
  expect(await sessionOf(step)).toMatchObject({
    status: "completed",
    usedCents: 2750,
    note: "Fixed the checkout",
  });
  expect(await balanceOf(client)).toMatchObject({
    usedMinutes: 11,
    reservedMinutes: 0,
    availableMinutes: 19,
  });
  expect([await db.order.count(), await db.payment.count()]).toEqual([1, 1]);
  expect(await checkIntegrity()).toEqual([]);
});

test("case 9: started at 23:50, restarted, and stopped twice at 00:10 is one use of 20 minutes", async () => {
  const { step } = await halfHour();
  await startTimer(step);
  await closeDatabase();
  await openDatabase(databaseFile());
  setClock("2027-03-12T05:10:00Z");

  const press = { ...step, actor: { ...actor, submissionKey: "one-form" } };
  const [first, second] = await Promise.all([stopTimer(press), stopTimer(press)]);
  expect(second).toEqual(first);
  await expect(stopTimer(step)).rejects.toThrow("This session is already completed.");
  expect(await db.ledgerEntry.findMany({ where: { kind: "use" } })).toMatchObject([
    { usedDelta: 20 },
  ]);
});

test("paused time is not counted, and a step from a stale page changes nothing", async () => {
  const { client, step } = await halfHour();
  await expect(pauseTimer(step)).rejects.toThrow("has not been started");
  await startTimer(step);
  await expect(startTimer(step)).rejects.toThrow("already running");
  await expect(resumeTimer(step)).rejects.toThrow("already running");
  elapse(4, 30);
  await pauseTimer(step);
  await expect(pauseTimer(step)).rejects.toThrow("already paused");

  elapse(600);
  await completeDueTimers();
  expect(await nextSessionOf(asPerson(client))).toMatchObject({
    status: "paused",
    timer: { isRunning: false, elapsedMs: 270_000, allottedMs: 1_800_000 },
  });
  await resumeTimer(step);
  elapse(0, 30);
  expect(await stopTimer(step)).toMatchObject({ usedMinutes: 5 });
});

test("a timer completes at exactly its allotted minutes, however late the server looks", async () => {
  const { client, step } = await halfHour();
  await startTimer(step);
  elapse(29, 59);
  await completeDueTimers();
  expect((await sessionOf(step)).status).toBe("confirmed");

  elapse(3 * 24 * 60);
  await expect(extendTimer({ ...step, extraMinutes: 5 })).rejects.toThrow("already run out");
  await Promise.all([completeDueTimers(), completeDueTimers()]);
  expect(await sessionOf(step)).toMatchObject({
    status: "completed",
    usedMinutes: 30,
    usedCents: 7500,
    finishedAt: new Date("2027-03-12T05:20:00Z"),
  });
  expect(await balanceOf(client)).toMatchObject({ usedMinutes: 30, availableMinutes: 0 });
});

test("a stop that comes after the time ran out uses no more than was allotted", async () => {
  const { step } = await halfHour();
  await startTimer(step);
  elapse(45);
  expect(await stopTimer({ ...step, note: "Ran long" })).toBe("ran-out");
  expect(await sessionOf(step)).toMatchObject({ usedMinutes: 30, note: "Ran long" });
});

test("extending draws on the balance, moves the deadline and never overlaps the next booking", async () => {
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  const client = await makeClient();
  await buy(client, "hours-2");
  const step = { actor, sessionId: await book(client, 30, new Date("2027-03-12T14:00:00Z")) };
  await book(client, 30, new Date("2027-03-12T14:45:00Z"));
  await startTimer(step);
  elapse(25);

  await expect(extendTimer({ ...step, extraMinutes: 61 })).rejects.toThrow("has 60 available");
  await extendTimer({ ...step, extraMinutes: 20 });
  elapse(24, 59);
  await completeDueTimers();
  expect(await sessionOf(step)).toMatchObject({
    status: "confirmed",
    minutes: 50,
    priceCents: 12_500,
    endsAt: new Date("2027-03-12T14:45:00Z"),
  });
  expect(await checkIntegrity()).toEqual([]);
  elapse(0, 1);
  await completeDueTimers();
  expect(await balanceOf(client)).toMatchObject({ usedMinutes: 50, availableMinutes: 40 });
});

test("minutes that a dispute has frozen cannot be started", async () => {
  const { step } = await halfHour();
  await db.lot.updateMany({ data: { frozenAt: new Date() } });
  await expect(startTimer(step)).rejects.toThrow("disputed");
});

test("a pay-afterwards session bills its used minutes, and paying grants none", async () => {
  const stripe = await freshShop();
  const { client, step } = await afterwardsHour();
  elapse(4, 10);
  expect(await stopTimer(step)).toMatchObject({ usedMinutes: 5, billedCents: 1250 });
  expect(
    await db.mail.count({ where: { userId: client.id, subject: { startsWith: "Invoice" } } }),
  ).toBe(1);

  const firstCheckout = await checkout((await sessionOf(step)).orderId!);
  await correctSession({ ...step, seenMinutes: 5, usedMinutes: 8, note: null });
  expect(await fulfilCheckout(firstCheckout)).toBe("expired");
  expect(await db.order.findMany({ orderBy: { id: "asc" } })).toMatchObject([
    { status: "cancelled", priceCents: 1250 },
    { status: "open", priceCents: 2000 },
  ]);

  const secondCheckout = await checkout((await sessionOf(step)).orderId!);
  await stripe.pay(secondCheckout);
  await fulfilCheckout(secondCheckout);
  await expect(
    correctSession({ ...step, seenMinutes: 8, usedMinutes: 6, note: null }),
  ).rejects.toThrow("has been paid for");
  expect(await db.lot.count()).toBe(0);
  expect(await checkIntegrity()).toEqual([]);
});

test("a pay-afterwards session too short to bill raises no order, and can be removed", async () => {
  await freshDatabase();
  const { step } = await afterwardsHour();
  expect(await stopTimer(step)).toMatchObject({ usedMinutes: 0, billedCents: null });
  await deleteSession(step);
  expect([await db.order.count(), await db.consultingSession.count()]).toEqual([0, 0]);
});

test("logged work spends the balance, and a correction is a new entry in either direction", async () => {
  await freshDatabase();
  const client = await makeClient();
  await buy(client, "hours-1");
  await buy(client, "hours-1");
  const work = { actor, email: client.email, service, note: "Code review" };
  await expect(logWork({ ...work, minutes: 121 })).rejects.toThrow("has 120 available");
  await expect(logWork({ ...work, email: "nobody@example.com", minutes: 5 })).rejects.toThrow(
    "No client",
  );
  const step = { actor, sessionId: await logWork({ ...work, minutes: 50 }), note: "Review" };
  const usedByLot = async () =>
    (await db.lot.findMany({ orderBy: { id: "asc" } })).map((lot) => lot.usedMinutes);

  await correctSession({ ...step, seenMinutes: 50, usedMinutes: 80 });
  expect(await usedByLot()).toEqual([60, 20]);
  await expect(correctSession({ ...step, seenMinutes: 50, usedMinutes: 10 })).rejects.toThrow(
    "now shows 80",
  );
  await expect(correctSession({ ...step, seenMinutes: 80, usedMinutes: 121 })).rejects.toThrow(
    "has 40 available",
  );
  await correctSession({ ...step, seenMinutes: 80, usedMinutes: 45 });
  expect(await usedByLot()).toEqual([45, 0]);
  expect(await sessionOf(step)).toMatchObject({
    usedMinutes: 45,
    usedCents: 11_250,
    note: "Review",
  });
  expect(await checkIntegrity()).toEqual([]);
});

test("deleting a running session returns its minutes, and it leaves both default lists", async () => {
  const { client, step } = await halfHour();
  await startTimer(step);
  await deleteSession(step);
  elapse(60);
  await completeDueTimers();

  expect(await balanceOf(client)).toMatchObject({ usedMinutes: 0, availableMinutes: 30 });
  expect((await sessionsOfClient(asPerson(client), client.id, 1)).list.rows).toEqual([]);
  expect(await sessionsOverview(SYSTEM, { search: "", page: 1 })).toMatchObject({
    live: [],
    list: { total: 0 },
  });
  const deleted = await sessionsOverview(SYSTEM, { search: "", filter: "deleted", page: 1 });
  expect(deleted.list.rows).toMatchObject([{ status: "cancelled" }]);
});

test("the lists put live timers first, count what they show, and keep clients apart", async () => {
  const { client } = await halfHour();
  const other = await makeClient({ email: "other_one@example.com" });
  await buy(other, "minutes-15", { service: "ai-integration" });
  await buy(client, "hours-2");
  await logWork({ actor, email: client.email, service, minutes: 10, note: "Notes" });
  await book(client, 15, new Date("2027-03-12T15:00:00Z"));
  await book(client, 15, new Date("2027-03-20T15:00:00Z"));
  await startTimer({ actor, sessionId: await book(client, 15, new Date("2027-03-25T15:00:00Z")) });

  const own = await sessionsOfClient(asPerson(client), client.id, 1);
  expect(own.stats).toEqual({ total: 5, active: 4, completed: 1, usedMinutes: 10 });
  expect(own.list.rows.map((row) => [row.status, row.canChange])).toEqual([
    ["running", false],
    ["scheduled", false],
    ["scheduled", true],
    ["pending", true],
    ["completed", false],
  ]);
  for (const skip of [0, 3, 4, 5]) {
    const window = await sessionsInOrder(asPerson(client), client.id, { skip, take: 2 });
    expect(window).toEqual(own.list.rows.slice(skip, skip + 2));
  }

  setClock("2027-03-13T00:00:00Z");
  const all = await sessionsOverview(SYSTEM, { search: "", page: 1 });
  expect(all.stats).toEqual({ total: 6, completed: 1, clients: 2, revenueCents: 42_495 });
  expect([all.live.length, all.list.total]).toEqual([1, 5]);
  const matches = async (search: string) =>
    (await sessionsOverview(SYSTEM, { search, page: 1 })).list.total;
  expect(await Promise.all(["OTHER_one@", "AI Integration", "%"].map(matches))).toEqual([1, 1, 0]);
  expect(
    (await sessionsOverview(SYSTEM, { search: "", filter: "missed", page: 1 })).list.total,
  ).toBe(1);
});

/** One change meeting another: a stale page, a running timer, a dispute, a deleted user. */
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { setLotExpiry } from "~/domain/ledger/expiry.server";
import { correctSession } from "~/domain/payments/correct-session.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { userDataJson } from "~/domain/privacy/my-data.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { resendRefunds, sweepRefunds } from "~/domain/refunds/sweep.server";
import { listAuditEvents } from "~/domain/reports/audit/log.server";
import { bookSession, reserveSession, scheduleSession } from "~/domain/scheduling/book.server";
import { cancelBooking } from "~/domain/scheduling/cancel-booking.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { pauseTimer, startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { deleteLot } from "~/domain/sessions/void-lot.server";
import { openTicket } from "~/domain/tickets/write.server";
import { fromNow, HOUR_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeClient } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { mailSubjects, minutesOf, sell } from "../support/payments";
import { balanceOf, book, elapse } from "../support/sessions";

const actor = SYSTEM;
const service = "web-development";

async function tenMinutesIn() {
  await freshDatabase();
  setClock("2027-03-01T15:00:00Z");
  const sale = await sell("hours-1");
  const step = { actor, sessionId: await book(sale.client, 30) };
  await startTimer(step);
  elapse(10);
  return { ...sale, step };
}

test("time on a timer is not wiped by a stale Cancel, or by deleting its hours", async () => {
  const { step, lot } = await tenMinutesIn();
  await expect(cancelBooking({ ...step })).rejects.toThrow("already started");
  await expect(deleteLot({ actor, lotId: (await lot()).id })).rejects.toThrow("Stop");
  expect(await stopTimer(step)).toMatchObject({ usedMinutes: 10 });
});

test("a client's download holds a work note only once its session is completed", async () => {
  const { client, step } = await tenMinutesIn();
  await pauseTimer({ ...step, note: "Rough draft" });
  expect(await text(userDataJson(asPerson(client)))).not.toContain("Rough draft");
  await stopTimer({ ...step, note: "Final words" });
  expect(await text(userDataJson(asPerson(client)))).toContain("Final words");
});

test("a booking of test minutes that have gone does not spend real ones", async () => {
  await freshDatabase();
  const { client } = await sell("hours-1");
  const purse = { clientId: client.id, service, isTest: true };
  const booking = { actor, ...purse, minutes: 30, startsAt: fromNow(HOUR_MS) };
  await expect(bookSession(booking)).rejects.toThrow("no minutes available");
  expect(await balanceOf(client)).toMatchObject({ availableMinutes: 60 });
});

test("without Calendly, a client cannot hold minutes without choosing a time", async () => {
  await freshDatabase();
  const { client } = await sell("hours-1");
  const purse = { clientId: client.id, service, isTest: false };
  const request = { actor: asPerson(client), ...purse, minutes: 30 };
  await expect(reserveSession(request)).rejects.toThrow("Choose a time");
  expect(await balanceOf(client)).toMatchObject({ reservedMinutes: 0 });
});

test("a disputed minute session cannot be given a time", async () => {
  const stripe = await freshShop();
  const { intent } = await sell("minutes-30", stripe);
  await stripe.openDispute(intent);
  await sweepRefunds();
  const { id: sessionId } = await db.consultingSession.findFirstOrThrow();
  const choice = { actor, sessionId, startsAt: fromNow(HOUR_MS) };
  await expect(scheduleSession(choice)).rejects.toThrow("disputed");
});

test("a correction tells the client that the earlier invoice is cancelled", async () => {
  await freshDatabase();
  setClock("2027-03-01T15:00:00Z");
  const client = await makeClient();
  const terms = { email: client.email, service, minutes: 60, priceCents: 15_000 };
  const step = { actor, sessionId: await createAfterwardsSession({ actor, ...terms }) };
  await startTimer(step);
  elapse(30);
  await stopTimer(step);
  await correctSession({ ...step, seenMinutes: 30, usedMinutes: 20, note: null });
  expect(await mailSubjects(client)).toEqual([
    "Invoice INV-00001 from Hourbank",
    "Invoice INV-00001 is cancelled",
    "Invoice INV-00002 from Hourbank",
  ]);
});

test("a refund that Stripe keeps failing holds up no other", async () => {
  const stripe = await freshShop();
  const [first, second] = [await sell("hours-1", stripe), await sell("hours-1", stripe)];
  stripe.fail({ mode: 429 });
  for (const { paymentId } of [first, second]) await refundPayment({ actor, paymentId });

  stripe.fail({ mode: 429, method: "POST", times: 1 });
  await expect(resendRefunds()).rejects.toThrow("Too many requests");
  expect([await minutesOf(first.client), await minutesOf(second.client)]).toEqual([60, 0]);
});

test.each(["has bought", "has not bought"])(
  "deleting a client who %s removes the agency's mail about them",
  async (history) => {
    await freshDatabase();
    const client = history === "has bought" ? (await sell("hours-1")).client : await makeClient();
    const other = await makeClient();
    const ticket = { service: "general-support", subject: "Help", description: "Private" };
    for (const user of [client, other]) {
      await openTicket({ actor: asPerson(user), priority: "low", ...ticket });
    }
    await deleteUser({ actor, userId: client.id });
    const outbox = JSON.stringify(await db.mail.findMany());
    expect(outbox).not.toContain(client.email);
    expect(outbox).toContain(`(${other.email})`);
  },
);

test("the date 9999-12-31 is refused as an expiry, and sets no limit on the audit log", async () => {
  await freshDatabase();
  const { id: lotId } = await (await sell("hours-1")).lot();
  await expect(setLotExpiry({ actor, lotId, expiresOn: "9999-12-31" })).rejects.toThrow(
    "Enter a date",
  );
  const events = await listAuditEvents(SYSTEM, {
    to: "9999-12-31",
    timeZone: "America/New_York",
    page: 1,
  });
  expect(events.total).toBe(await db.auditEvent.count());
});

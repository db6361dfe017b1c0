import { expect, test } from "vitest";
import { asPerson, SYSTEM as actor, SYSTEM } from "~/domain/access/principal";
import { expireDueLots, setLotExpiry } from "~/domain/ledger/expiry.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { offScheduleStart, sessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import { summariseSession } from "~/domain/scheduling/booking-page.server";
import { cancelBooking } from "~/domain/scheduling/cancel-booking.server";
import { loadPicker } from "~/domain/scheduling/picker.server";
import { logWork } from "~/domain/sessions/add.server";
import { completeDueTimers } from "~/domain/sessions/auto-complete.server";
import { slotPolicy } from "~/domain/sessions/booking-rules";
import { describeOutcome } from "~/domain/sessions/cancel-outcome";
import { clashesOfExtending } from "~/domain/sessions/extend.server";
import { withdrawStandingInvitations } from "~/domain/sessions/held-early.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { deleteLot } from "~/domain/sessions/void-lot.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { DAY_MS, fromNow, MINUTE_MS, now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { asClient, clientWithAnHour, mailsAbout, slotsOn } from "../support/scheduling";
import { balanceOf, book, elapse } from "../support/sessions";

const IN_TWO_WEEKS = new Date("2027-03-24T15:00:00Z");

/** On a Wednesday at 10:00 in New York. */
async function bookedAhead(minutes = 30) {
  await freshDatabase();
  setClock("2027-03-10T15:00:00Z");
  const client = await clientWithAnHour();
  const { id: lotId } = await db.lot.findFirstOrThrow();
  const sessionId = await book(client, minutes, IN_TWO_WEEKS);
  return { client, lot: { actor, lotId }, step: { actor, sessionId } };
}

async function cancellationMail(): Promise<string | undefined> {
  return (await mailsAbout("Session cancelled"))[0]?.paragraphs[0];
}

test("a booking on expired hours says, before and after, that cancelling loses them", async () => {
  const { client, lot, step } = await bookedAhead();
  const warning = async () =>
    describeOutcome(
      (await summariseSession(asPerson(client), step.sessionId)).ifCancelled,
      "client",
    );
  expect(await warning()).toBe("Its minutes go back to your balance.");

  await setLotExpiry({ ...lot, expiresOn: "2027-03-10" });
  elapse(24 * 60);
  await expireDueLots();
  const lost = "Its time is lost, because it comes from hours that have expired.";
  expect(await warning()).toBe(lost);

  await cancelBooking({ ...asClient(client), sessionId: step.sessionId });
  expect(await cancellationMail()).toBe(lost);
  expect(await balanceOf(client)).toMatchObject({ availableMinutes: 0, expiredMinutes: 60 });
});

test("deleting one of a booking's two lots tells the client which minutes come back", async () => {
  const { client, lot } = await bookedAhead(40);
  await buy(client, "hours-1");
  await book(client, 60, fromNow(DAY_MS));
  await deleteLot(lot);

  const mails = await mailsAbout("Session cancelled");
  expect(mails.map(({ paragraphs }) => paragraphs[0]).sort()).toEqual([
    "0h 40m of its time goes back to your balance. 0h 20m of its time is lost, because it comes from hours that were removed.",
    "Its time is lost, because it comes from hours that were removed.",
  ]);
  expect(await balanceOf(client)).toMatchObject({ availableMinutes: 60 });
});

test.each([
  ["cancels the booking", "2027-03-11T15:00:00Z"],
  ["came too late to cancel it", "2027-03-24T15:05:00Z"],
])("the mail counts the minutes taken by a refund that %s", async (_when, refundedAt) => {
  const { client, step } = await bookedAhead();
  setClock(refundedAt);
  const payment = await db.payment.findFirstOrThrow();
  await refundPayment({ actor, paymentId: payment.id, amountCents: 10_000 });
  if (now() > IN_TWO_WEEKS) await cancelBooking({ ...step });

  expect(await cancellationMail()).toBe(
    "0h 20m of its time goes back to your balance. 0h 10m of its time was refunded, and does not go back to your balance.",
  );
  expect(await balanceOf(client)).toMatchObject({ availableMinutes: 20 });
});

test("the picker promises a move only for times outside the cancellation notice", async () => {
  await bookedAhead();
  async function policyOn(day: string): Promise<string> {
    const picker = await loadPicker({
      actor: asPerson(await makeClient()),
      day,
      timeZone: "America/New_York",
      minutes: 30,
    });
    return slotPolicy(picker, { noticeHours: 24, phone: "555-0100" });
  }
  expect(await policyOn("2027-03-12")).toBe(
    "You can move or cancel it until 24 hours before it starts.",
  );
  expect(await policyOn("2027-03-11")).toMatch(
    /^Times up to 10:00 AM are within 24 hours.*555-0100/,
  );
  elapse(9 * 60);
  expect(await policyOn("2027-03-11")).toMatch(/^These times are within 24 hours.*555-0100\.$/);
});

test.each([
  ["2027-03-24T14:44:00Z", "ahead"],
  ["2027-03-24T14:45:00Z", undefined],
  ["2027-03-24T15:29:00Z", undefined],
  ["2027-03-24T15:30:00Z", "over"],
])("at %s, a booking for 15:00 is off schedule: %s", async (at, timing) => {
  const { step } = await bookedAhead();
  setClock(at);
  expect((await offScheduleStart(SYSTEM, step.sessionId))?.timing).toBe(timing);
});

test.each(["is stopped", "runs out"])(
  "a session that %s before its booked time withdraws its invitation as it frees the time",
  async (ending) => {
    const { step } = await bookedAhead();
    const startedAt = now();
    await startTimer(step);
    expect(await slotsOn("2027-03-24")).not.toContain("15:00");
    elapse(ending === "runs out" ? 30 : 5);
    await (ending === "runs out" ? completeDueTimers() : stopTimer(step));

    expect(await slotsOn("2027-03-24")).toContain("15:00");
    const [mail, ...others] = await mailsAbout("No longer booked: Mar 24");
    expect([mail?.invitation?.method, others]).toEqual(["CANCEL", []]);
    for (const line of [`UID:${step.sessionId}`, "SEQUENCE:1", "DTSTART:20270324T150000Z"]) {
      expect(mail?.invitation?.content).toContain(line);
    }
    expect(await db.consultingSession.findMany()).toMatchObject([
      { startsAt: startedAt, endsAt: now() },
    ]);
    expect(await checkIntegrity()).toEqual([]);
  },
);

test("a session that begins a little early and ends in its own time withdraws nothing", async () => {
  const { step } = await bookedAhead();
  setClock("2027-03-24T14:55:00Z");
  await startTimer(step);
  elapse(10);
  await stopTimer(step);
  expect(await mailsAbout("No longer booked")).toEqual([]);
});

test("an invitation that release 1.0 left standing is withdrawn once", async () => {
  await bookedAhead();
  await db.consultingSession.updateMany({ data: { status: "completed", finishedAt: now() } });
  await withdrawStandingInvitations();
  await withdrawStandingInvitations();
  expect(await mailsAbout("No longer booked")).toHaveLength(1);
});

test("extending finds the bookings in its way, on the clock and on the calendar", async () => {
  const { step } = await bookedAhead();
  const other = await clientWithAnHour({ firstName: "Other" });
  const soon = await book(other, 15, fromNow(45 * MINUTE_MS));
  const nextInLine = await book(other, 15, new Date("2027-03-24T16:00:00Z"));
  await startTimer(step);
  elapse(10);

  const inTheWay = async (minutes: number) =>
    (await clashesOfExtending(SYSTEM, step.sessionId, minutes)).map(({ id }) => id);
  expect(await inTheWay(15)).toEqual([]);
  expect(await inTheWay(16)).toEqual([soon]);
  expect(await inTheWay(31)).toEqual([soon, nextInLine]);
});

test("the admin's list runs from what is next to what finished longest ago, across pages", async () => {
  await freshDatabase();
  const client = await makeClient();
  await buy(client, "package-enterprise");
  const missed = await book(client, 5, now());
  const finished: string[] = [];
  for (let count = 0; count < 4; count += 1) {
    elapse(10);
    const work = { email: client.email, service: "web-development", minutes: 5, note: "Notes" };
    finished.unshift(await logWork({ actor, ...work }));
  }
  const upcoming: string[] = [];
  for (let day = 1; day <= 22; day += 1) {
    elapse(1);
    upcoming.push(await book(client, 5, fromNow(day * DAY_MS)));
  }
  await buy(client, "minutes-15");
  const pending = await db.consultingSession.findFirstOrThrow({ where: { status: "pending" } });

  const lists = [];
  for (const page of [1, 2])
    lists.push((await sessionsOverview(SYSTEM, { search: "", page })).list);
  expect(lists).toMatchObject([{ total: 28 }, { total: 28 }]);
  expect(lists.flatMap(({ rows }) => rows.map(({ id }) => id))).toEqual([
    ...upcoming,
    missed,
    pending.id,
    ...finished,
  ]);
});

import { expect, test } from "vitest";
import { SYSTEM as actor, SYSTEM } from "~/domain/access/principal";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { bookingRules, weeklyHoursText } from "~/domain/calendars/availability.server";
import { readCalendar } from "~/domain/calendars/calendar.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { readSettings } from "~/domain/settings/store.server";
import { DAY_MS, fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { SAVED_FIELD } from "~/web/shared/saved-values";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { waitFor } from "../../sandbox/site/wait";
import { freshSite } from "../support/domain";
import { balanceOf, book } from "../support/sessions";

/** Posts a form, and reads the page that answers it or that it leads to. */
async function submit(admin: HttpClient, path: string, fields = {}): Promise<string> {
  const response = await admin.post(path, fields);
  const location = response.headers.get("Location");
  return location ? admin.read(location) : textOf(response);
}

test("timers outlive a crash: one that ran out meanwhile completes, and another stops once", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  await buy(client, "minutes-15");
  await buy(client, "minutes-60");
  const [short, long] = await db.consultingSession.findMany({ orderBy: { minutes: "asc" } });

  await site.server.stop("SIGKILL");
  const startedAt = fromNow(-20 * MINUTE_MS);
  setClock(startedAt);
  for (const session of [short, long]) await startTimer({ actor, sessionId: session!.id });
  setClock(null);
  await site.restart();

  const ranOut = await waitFor("the short session to complete", () =>
    db.consultingSession.findFirst({ where: { id: short!.id, status: "completed" } }),
  );
  expect(ranOut).toMatchObject({
    usedMinutes: 15,
    finishedAt: new Date(startedAt.getTime() + 15 * MINUTE_MS),
  });
  const extend = `/admin/sessions/${long!.id}/extend`;
  expect(await submit(admin, extend, { minutes: "5" })).toContain("balance has 0 available");

  const stop = { intent: "stop", sessionId: long!.id, formKey: "one" };
  const presses = await Promise.all([1, 2].map(() => admin.post("/admin/sessions", stop)));
  expect(presses.map(({ status }) => status)).toEqual([303, 303]);
  expect(await submit(admin, "/admin/sessions", { ...stop, formKey: "stale" })).toContain(
    "Failed to stop session: This session is already completed.",
  );
  expect(await db.ledgerEntry.count({ where: { sessionId: long!.id, kind: "use" } })).toBe(1);
  expect(await admin.read("/admin/sessions?payment=success")).not.toContain("Payment Successful");
});

test("each form for hours and sessions reports what it did, or why it could not", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  await buy(client, "hours-2", { stripe: site.stripe });
  const { id: lotId } = await db.lot.findFirstOrThrow();
  const lot = `/admin/sessions/hours/${lotId}`;
  const purse = { email: ` ${client.email.toUpperCase()} `, service: "web-development" };
  const edit = {
    version: "150/60/27000",
    usedMinutes: "",
    totalMinutes: " 200 ",
    price: "$1,200.5",
  };

  for (const [path, fields, message] of [
    ["/admin/sessions", { intent: "add", lotId, minutes: "30" }, "Added 30 minutes successfully"],
    [
      "/admin/sessions",
      { intent: "deduct", lotId, minutes: "60" },
      "Deducted 60 minutes successfully",
    ],
    [`${lot}/discount`, { percent: "10" }, "Applied 10% discount successfully"],
    [`${lot}/edit`, { ...edit, totalMinutes: "a while" }, "Total minutes must be a whole number"],
    [`${lot}/edit`, edit, "2 Hours · $1,200.50"],
    [`${lot}/edit`, edit, "changed while you were editing"],
    [`${lot}/expiry`, { expiresOn: "2020-01-01" }, "The expiry date is in the past."],
    [`${lot}/expiry`, { expiresOn: "2099-01-01" }, "Expires Jan 1, 2099"],
    ["/admin/sessions/log", { ...purse, minutes: "25" }, "Work note is required"],
    ["/admin/sessions/log", { ...purse, minutes: "25", note: "<b>Audit</b>" }, "Logged 25 minutes"],
    ["/admin/sessions/grant", { ...purse, minutes: "90" }, "Granted 1h 30m successfully"],
  ] as const) {
    expect(await submit(admin, path, fields)).toContain(message);
  }
  expect(await db.refund.findMany()).toMatchObject([{ kind: "discount", amountCents: 3000 }]);
  expect(await admin.read(`${lot}/history`)).toContain("Work logged <b>Audit</b>");

  const session = `/admin/sessions/${(await db.consultingSession.findFirstOrThrow()).id}`;
  await submit(admin, `${session}/edit`, { seenMinutes: "25", usedMinutes: "20" });
  expect(await balanceOf(client)).toMatchObject({ totalMinutes: 290, usedMinutes: 20 });
  expect(await submit(admin, `${session}/delete`)).toContain("Session deleted successfully");
  expect(await submit(admin, `${lot}/delete`)).toContain("Purchased hours deleted successfully");
  expect(await balanceOf(client)).toMatchObject({ availableMinutes: 90 });
});

test("Start and Extend ask the browser first, and a bare post acts at once", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  await buy(client, "hours-4");
  const sessionId = await book(client, 30, fromNow(14 * DAY_MS));
  const nextId = await book(client, 30, fromNow(60 * MINUTE_MS));
  const session = () => db.consultingSession.findUniqueOrThrow({ where: { id: sessionId } });
  const press = (fields: object) => submit(admin, "/admin/sessions", { sessionId, ...fields });

  expect(await press({ intent: "start", asksFirst: "true" })).toContain("invitation is withdrawn");
  expect((await session()).status).toBe("scheduled");
  expect(await press({ intent: "start" })).toContain("Timer is now running");

  const extend = (fields: object) => submit(admin, `/admin/sessions/${sessionId}/extend`, fields);
  const first = { minutes: "0:20", seenMinutes: "30", warnedOf: "", formKey: "page" };
  expect(await extend(first)).toContain("Added 20 minutes");
  // Another 20 would run into the next booking, of which the page warns by the time of a retry.
  expect(await extend(first)).toContain("Added 20 minutes");
  expect(await extend({ ...first, warnedOf: nextId })).toContain("Added 20 minutes");
  expect(await extend({ ...first, minutes: "1", formKey: "another tab" })).toContain(
    "extended to 50 minutes meanwhile",
  );
  expect(await extend({ minutes: "1h", warnedOf: "" })).toContain(
    "Adding 60 minutes runs into another booking",
  );
  expect((await session()).minutes).toBe(50);
  expect(await extend({ minutes: "30", warnedOf: nextId })).toContain("Added 30 minutes");
  expect(await extend({ minutes: "5" })).toContain("Added 5 minutes");

  await press({ intent: "pause", note: "Not for the client" });
  await press({ intent: "resume" });
  await press({ intent: "pause", note: "", shownNote: "" });
  expect((await session()).note).toBe("Not for the client");
  await press({ intent: "stop", note: "" });
  expect(await session()).toMatchObject({ status: "completed", note: null });

  const late = (note: string) =>
    admin.post(`/admin/sessions/${sessionId}/note`, { note, shownNote: "" });
  expect((await late("Typed as it stopped")).status).toBe(204);
  expect((await late("From a third tab")).status).toBe(400);
  expect((await session()).note).toBe("Typed as it stopped");
});

test("an old page of weekly hours or booking rules saves only what was edited on it", async () => {
  const site = await freshSite();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const stored = () => readSettings(db, "scheduling");
  async function saveFromTwoTabs(path: string, shown: object, edits: object[]): Promise<void> {
    const page = { ...shown, [SAVED_FIELD]: JSON.stringify(shown) };
    for (const edit of edits)
      expect((await admin.post(path, { ...page, ...edit })).status).toBe(303);
  }

  await saveFromTwoTabs("/admin/calendar/availability", await weeklyHoursText(SYSTEM), [
    { day6: "9-12" },
    { day7: "1-5" },
  ]);
  expect((await readCalendar(db, FIRST_CALENDAR_ID)).weeklyHours.slice(5)).toEqual([
    { weekday: 6, fromMinute: 540, toMinute: 720 },
    { weekday: 7, fromMinute: 780, toMinute: 1020 },
  ]);

  const rules = { ...(await bookingRules(SYSTEM)), meetingLink: "" };
  await saveFromTwoTabs("/admin/calendar/event-types", rules, [
    { bufferMinutes: "0:15" },
    { horizonDays: "30" },
  ]);
  expect(await stored()).toMatchObject({ bufferMinutes: 15, horizonDays: 30 });
});

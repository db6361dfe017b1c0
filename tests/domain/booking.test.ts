import ical, { type VEvent } from "node-ical";
import { beforeEach, expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { saveScheduling } from "~/domain/calendars/availability.server";
import { addDaysOff, addEvent, removeBlock } from "~/domain/calendars/blocks.server";
import { loadAgenda } from "~/domain/scheduling/agenda.server";
import { bookSession, scheduleSession } from "~/domain/scheduling/book.server";
import { cancelBooking, markNoShow } from "~/domain/scheduling/cancel-booking.server";
import { loadPicker } from "~/domain/scheduling/picker.server";
import { sendDueReminders } from "~/domain/sessions/reminders.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { buy, configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import {
  asClient,
  availableTo,
  book,
  clientWithAnHour,
  mailsAbout,
  slotsOn,
} from "../support/scheduling";

const FRIDAY_NINE = "2027-03-12T14:00:00Z";
const MEETING = { title: "Planning", date: "2027-03-12", timeZone: "America/New_York" };

beforeEach(async () => {
  await freshDatabase();
  setClock("2027-03-08T12:00:00Z");
});

function move(client: User, sessionId: string, startsAt: string) {
  return scheduleSession({ ...asClient(client), sessionId, startsAt: new Date(startsAt) });
}

test("of ten clients who take one slot at once, one books it and nine keep their minutes", async () => {
  const clients: User[] = [];
  for (let count = 0; count < 10; count += 1) clients.push(await clientWithAnHour());

  const results = await Promise.allSettled(clients.map((client) => book(client, FRIDAY_NINE)));

  const refusals = results.flatMap((result) => ("reason" in result ? result.reason.message : []));
  expect(refusals).toEqual(
    Array(9).fill("That time is no longer available. Please choose another time."),
  );
  expect(await db.consultingSession.count()).toBe(1);
  expect((await Promise.all(clients.map(availableTo))).sort()).toEqual([30, ...Array(9).fill(60)]);
  expect((await slotsOn("2027-03-12"))[0]).toBe("14:30");
  expect(await checkIntegrity()).toEqual([]);
});

test("booking, moving twice and cancelling send one UID with SEQUENCE 0, 1, 2, 3", async () => {
  await saveScheduling(SYSTEM, { meetingLink: "https://meet.example.com/a,b" });
  const client = await clientWithAnHour({ firstName: 'Zoë "Z"; 李', timeZone: "Europe/Berlin" });
  const sessionId = await book(client, FRIDAY_NINE);
  await move(client, sessionId, "2027-03-12T14:15:00Z");
  await move(client, sessionId, "2027-03-15T13:00:00Z");
  await cancelBooking({ ...asClient(client), sessionId });

  const mails = await mailsAbout("Mar 1");
  const invitations = mails.map((mail) => mail.invitation!);
  const events = invitations.map(
    ({ content }) => ical.sync.parseICS(content)[`${sessionId}@hourbank`] as VEvent,
  );
  expect(events.map((event) => [event.method, event.sequence, event.start.toISOString()])).toEqual([
    ["REQUEST", 0, "2027-03-12T14:00:00.000Z"],
    ["REQUEST", 1, "2027-03-12T14:15:00.000Z"],
    ["REQUEST", 2, "2027-03-15T13:00:00.000Z"],
    ["CANCEL", 3, "2027-03-15T13:00:00.000Z"],
  ]);
  expect(invitations.map(({ method }) => method)).toEqual(events.map(({ method }) => method));
  expect(events[3]).toMatchObject({
    status: "CANCELLED",
    location: "https://meet.example.com/a,b",
    organizer: { val: "mailto:hello@example.com" },
  });
  const lines = invitations[0]!.content.split("\r\n");
  expect(lines.at(-1)).toBe("");
  expect(Math.max(...lines.map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(75);
  expect(invitations[0]!.content.replaceAll("\r\n ", "")).toContain(
    `CN="Zoë 'Z'; 李 Client":MAILTO:${client.email}`,
  );
  expect(mails[0]!.facts).toContainEqual(["When", "Mar 12, 2027, 3:00 PM GMT+1"]);
  expect(await mailsAbout("a session")).toHaveLength(4);
  expect(await availableTo(client)).toBe(60);
});

test("a minute session takes its time without reserving again", async () => {
  const client = await makeClient();
  await buy(client, "minutes-45");
  const { id } = await db.consultingSession.findFirstOrThrow();
  expect(await move(client, id, FRIDAY_NINE)).toBe("booked");
  expect(await db.consultingSession.findFirst()).toMatchObject({
    status: "scheduled",
    endsAt: new Date("2027-03-12T14:45:00Z"),
  });
  expect(await db.lot.findFirst()).toMatchObject({ totalMinutes: 45, reservedMinutes: 45 });
});

test("a refused booking names its cause and changes nothing", async () => {
  await configure("sessions", { maxLengthMinutes: 90 });
  const client = await clientWithAnHour();
  const refusals: [string, number, string][] = [
    ["2027-03-05T14:00:00Z", 30, "has passed"],
    ["2027-03-08T15:00:00Z", 30, "at least 12 hours ahead"],
    ["2027-06-01T14:00:00Z", 30, "at most 60 days ahead"],
    ["2027-03-13T14:00:00Z", 30, "no longer available"],
    ["2027-03-12T13:59:30Z", 30, "no longer available"],
    ["2027-03-12T22:45:00Z", 30, "no longer available"],
    [FRIDAY_NINE, 75, "has 60 available"],
    [FRIDAY_NINE, 105, "from 1 to 90 minutes"],
    [FRIDAY_NINE, NaN, "from 1 to 90 minutes"],
  ];
  for (const [startsAt, minutes, message] of refusals) {
    await expect(book(client, startsAt, minutes)).rejects.toThrow(message);
  }
  expect(await db.consultingSession.count()).toBe(0);
  expect(await availableTo(client)).toBe(60);
});

test("a form sent twice books once, even when it took the last minutes", async () => {
  const client = await clientWithAnHour();
  const request = {
    actor: { ...asPerson(client), submissionKey: "one-form" },

    clientId: client.id,
    service: "web-development",
    isTest: false,
    minutes: 60,
    startsAt: new Date(FRIDAY_NINE),
  };
  expect(await bookSession(request)).toBe(await bookSession(request));
  expect(await mailsAbout("Session confirmed")).toHaveLength(1);
});

test("a stale page, another client and a late change are refused, but an admin is not", async () => {
  const client = await clientWithAnHour();
  const sessionId = await book(client, FRIDAY_NINE);
  const later = { sessionId, startsAt: new Date("2027-03-16T15:00:00Z") };
  await expect(
    scheduleSession({ ...asClient(client), ...later, shownStartsAt: null }),
  ).rejects.toThrow("changed since you opened the page");
  const stranger = asClient(await makeClient());
  await expect(scheduleSession({ ...stranger, ...later })).rejects.toThrow("not found");
  await expect(cancelBooking({ ...stranger, sessionId })).rejects.toThrow("not found");

  setClock("2027-03-11T14:00:00Z");
  await expect(scheduleSession({ ...asClient(client), ...later })).rejects.toThrow("24 hours");
  await expect(cancelBooking({ ...asClient(client), sessionId })).rejects.toThrow("24 hours");

  const admin = { actor: asStaff(await makeAdmin()) };
  expect(await scheduleSession({ ...admin, ...later })).toBe("moved");
  await cancelBooking({ ...admin, sessionId });
  await expect(scheduleSession({ ...admin, ...later })).rejects.toThrow("already cancelled");
});

test("an admin books outside the hours, but never over another session", async () => {
  const [client, admin] = [await clientWithAnHour(), await makeAdmin()];
  await book(client, "2027-03-13T03:10:00Z", 30, admin);
  await expect(book(client, "2027-03-13T03:39:00Z", 30, admin)).rejects.toThrow("Another session");
  await book(client, "2027-03-13T03:40:00Z", 30, admin);
  expect(await availableTo(client)).toBe(0);
});

test("the buffer surrounds meetings, and days off and blocked times close only themselves", async () => {
  await configure("scheduling", { bufferMinutes: 15 });
  await book(await clientWithAnHour(), "2027-03-12T15:00:00Z");
  await addEvent(SYSTEM, { ...MEETING, kind: "internal", from: 12 * 60, to: 14 * 60 });
  await addEvent(SYSTEM, { ...MEETING, kind: "blocked", from: 15 * 60, to: 17 * 60 + 30 });
  expect((await slotsOn("2027-03-12")).join(" ")).toBe(
    "14:00 14:15 15:45 16:00 16:15 19:15 19:30 22:30",
  );

  const daysOff = { firstDay: "2027-03-11", lastDay: "2027-03-12", title: null };
  expect(await addDaysOff(SYSTEM, daysOff)).toBe(1);
  expect(await slotsOn("2027-03-11")).toEqual([]);
  expect(await slotsOn("2027-03-10")).toHaveLength(35);
  const { id } = await db.calendarBlock.findFirstOrThrow({ where: { kind: "day_off" } });
  await removeBlock(SYSTEM, id);
  expect(await slotsOn("2027-03-11")).toHaveLength(35);
});

test("the picker sorts slots by the client's own days, and opens on the first with any", async () => {
  const query = { timeZone: "Asia/Tokyo", minutes: 30, actor: asPerson(await makeClient()) };
  const saturday = await loadPicker({ ...query, day: "2027-03-13" });
  expect([saturday.slots[0], saturday.slots.at(-1)]).toEqual([
    "2027-03-12T15:00:00.000Z",
    "2027-03-12T22:30:00.000Z",
  ]);

  await addDaysOff(SYSTEM, { firstDay: "2027-03-08", lastDay: "2027-04-05", title: null });
  const { grid } = await loadPicker({ ...query, month: "2099-13", day: "soon" });
  expect(grid).toMatchObject({ month: "2027-04", picked: "2027-04-06", next: "2027-05" });
});

test("at a month's end the picker points to the next, if that has free times", async () => {
  const query = { timeZone: "America/New_York", minutes: 30, actor: asPerson(await makeClient()) };
  expect((await loadPicker(query)).monthWithMore).toBeNull();

  setClock("2027-03-30T12:00:00Z");
  expect(await loadPicker(query)).toMatchObject({
    grid: { month: "2027-03" },
    monthWithMore: "2027-04",
  });
  await addDaysOff(SYSTEM, { firstDay: "2027-04-01", lastDay: "2027-04-30", title: null });
  expect((await loadPicker(query)).monthWithMore).toBeNull();
});

test("a no-show keeps or returns its minutes, as the admin chooses", async () => {
  const client = await clientWithAnHour();
  const kept = { actor: SYSTEM, sessionId: await book(client, FRIDAY_NINE), returnsMinutes: false };
  const sessionId = await book(client, "2027-03-12T15:00:00Z");
  await expect(markNoShow(kept)).rejects.toThrow("only once its time has come");

  setClock("2027-03-12T16:00:00Z");
  await markNoShow(kept);
  await markNoShow({ actor: SYSTEM, sessionId, returnsMinutes: true });
  await expect(markNoShow(kept)).rejects.toThrow("already completed");
  expect(await db.consultingSession.findMany({ orderBy: { startsAt: "asc" } })).toMatchObject([
    { status: "completed", isNoShow: true, usedMinutes: 30, usedCents: 7500 },
    { status: "cancelled", isNoShow: true },
  ]);
  expect(await availableTo(client)).toBe(30);
  expect(await checkIntegrity()).toEqual([]);
});

async function remindersAt(instant: string): Promise<string[]> {
  setClock(instant);
  await sendDueReminders();
  await sendDueReminders();
  return (await mailsAbout("Reminder")).map((mail) => mail.heading);
}

test("reminders go out once, 24 hours and 1 hour ahead, and again after a move", async () => {
  const [client, admin] = [await clientWithAnHour(), await makeAdmin()];
  const sessionId = await book(client, FRIDAY_NINE);
  expect(await remindersAt("2027-03-11T13:59:00Z")).toEqual([]);
  expect(await remindersAt("2027-03-11T14:00:00Z")).toEqual(["Your session is coming up"]);
  expect(await remindersAt("2027-03-12T12:59:00Z")).toHaveLength(1);
  expect(await remindersAt("2027-03-12T13:00:00Z")).toHaveLength(2);

  const startsAt = new Date("2027-03-16T14:00:00Z");
  await scheduleSession({ actor: asStaff(admin), sessionId, startsAt });
  expect(await remindersAt("2027-03-15T14:00:00Z")).toHaveLength(3);
});

test("no reminder follows a late booking, a cancellation or downtime out of turn", async () => {
  const client = await clientWithAnHour();
  await book(client, FRIDAY_NINE, 15);
  const sessionId = await book(client, "2027-03-12T14:15:00Z", 15);
  await cancelBooking({ ...asClient(client), sessionId });
  setClock("2027-03-08T21:00:00Z");
  await book(client, "2027-03-09T14:00:00Z", 15);
  expect(await remindersAt("2027-03-08T21:01:00Z")).toEqual([]);
  expect(await remindersAt("2027-03-12T13:30:00Z")).toEqual([
    "Your session starts within the hour",
  ]);
});

test("the admin's calendar counts and lists the real schedule", async () => {
  const client = await clientWithAnHour();
  await book(client, "2027-03-11T14:00:00Z", 15);
  await book(client, "2027-03-12T16:00:00Z", 30);
  await cancelBooking({ ...asClient(client), sessionId: await book(client, FRIDAY_NINE, 15) });
  await addEvent(SYSTEM, { ...MEETING, kind: "internal", from: 9 * 60, to: 10 * 60 });

  setClock("2027-03-12T12:00:00Z");
  const { tiles, entries, grid } = await loadAgenda(SYSTEM, {}, "America/New_York");
  expect(tiles).toEqual({ today: 1, week: 2, weekMinutes: 45, freeSlots: 4 * 18 });
  expect(entries).toMatchObject([
    { type: "internal", title: "Planning", minutes: 60 },
    { type: "consultation", title: "Test Client", minutes: 30 },
  ]);
  expect(grid.days.filter((day) => day.count > 0)).toEqual([
    { date: "2027-03-11", count: 1 },
    { date: "2027-03-12", count: 2 },
  ]);
});

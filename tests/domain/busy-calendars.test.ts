import { expect, onTestFinished, test, vi } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { openFlags } from "~/domain/audit/flags.server";
import {
  confirmCalendar,
  connectCalendar,
  listBusyCalendars,
  removeBusyCalendar,
  uploadCalendar,
} from "~/domain/calendars/busy/calendars.server";
import type { readBusyTimes } from "~/domain/calendars/busy/read.server";
import { refreshDueCalendars } from "~/domain/calendars/busy/refresh.server";
import { fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { runIsolated } from "~/platform/isolation.server";
import { configure } from "../../sandbox/samples/factories";
import { sampleCalendar, YEAR_2027 } from "../support/calendar-reading";
import { serveCalendar } from "../support/calendar-server";
import { freshDatabase } from "../support/domain";
import { book, calendarOf, clientWithAnHour, mailsAbout, slotsOn } from "../support/scheduling";

function allDay(date: string, ...lines: string[]): string {
  return calendarOf([`DTSTART;VALUE=DATE:${date}`, ...lines]);
}

function file(text: string): { name: string; bytes: Buffer } {
  return { name: "work.ics", bytes: Buffer.from(text) };
}

async function openInMarch(allowedHosts = ""): Promise<void> {
  await freshDatabase({ OUTBOUND_ALLOWED_HOSTS: allowedHosts });
  setClock("2027-03-08T12:00:00Z");
}

async function bookAnn(): Promise<string> {
  return book(await clientWithAnHour({ firstName: "Ann", lastName: "Lee" }), "2027-03-16T14:00Z");
}

const ANN = "Ann Lee on Mar 16, 2027, 10:00 AM EDT";

test("a busy all-day event closes that business day alone, on a server in another zone", async () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(new Date(0).getHours()).toBe(9);
  await openInMarch();
  const days = ["2027-03-15", "2027-03-16", "2027-03-17"];
  const [before, , after] = await Promise.all(days.map(slotsOn));

  await uploadCalendar(SYSTEM, file(allDay("20270316")));

  expect(before).toHaveLength(35);
  expect(await Promise.all(days.map(slotsOn))).toEqual([before, [], after]);
});

test("a failed refresh keeps the last good copy and tells the admin once", async () => {
  let reply = { status: 200, body: allDay("20270316") };
  const { url, host } = await serveCalendar((_request, response) =>
    response.writeHead(reply.status).end(reply.body),
  );
  await openInMarch(host);
  await connectCalendar({ actor: SYSTEM, url, name: "Work" });
  async function refreshAfter(minutes: number, next: typeof reply): Promise<void> {
    reply = next;
    setClock(fromNow(minutes * MINUTE_MS));
    await refreshDueCalendars();
  }

  await refreshAfter(14, { status: 500, body: "" });
  expect(await openFlags(SYSTEM, "calendar")).toEqual([]);
  await refreshAfter(1, { status: 200, body: "<html>Sign in</html>" });
  await refreshAfter(15, { status: 404, body: "" });
  expect(await slotsOn("2027-03-16")).toEqual([]);
  expect(await openFlags(SYSTEM, "calendar")).toMatchObject([
    { message: expect.stringContaining("not an iCalendar") },
  ]);
  expect(await mailsAbout("could not be refreshed")).toHaveLength(1);
  const listed = await listBusyCalendars(SYSTEM);
  expect(listed).toMatchObject([{ lastError: expect.stringContaining("404"), busyCount: 1 }]);
  const shown = [listed, await db.auditEvent.findMany(), await db.mail.findMany()];
  expect(JSON.stringify(shown)).not.toContain("private-token");

  await refreshAfter(15, { status: 200, body: allDay("20270317") });
  expect(await openFlags(SYSTEM, "calendar")).toEqual([]);
  expect(await slotsOn("2027-03-16")).toHaveLength(35);
  expect(await slotsOn("2027-03-17")).toEqual([]);
  // Sent twice, as after a lost answer.
  const sender = { ...SYSTEM, submissionKey: "form" };
  await removeBusyCalendar(sender, listed[0]!.id);
  await removeBusyCalendar(sender, listed[0]!.id);
  expect(await slotsOn("2027-03-17")).toHaveLength(35);
});

test("an upload is replaced by name, goes on repeating and follows the business zone", async () => {
  await openInMarch();
  const upload = (text: string) => uploadCalendar(SYSTEM, file(text));
  await upload(allDay("20270315"));
  await upload(allDay("20270316", "RRULE:FREQ=WEEKLY"));
  await expect(upload("Subject,Start")).rejects.toThrow("not an iCalendar");
  expect(await slotsOn("2027-03-15")).toHaveLength(35);
  expect(await slotsOn("2027-03-16")).toEqual([]);

  setClock("2029-03-01T12:00:00Z");
  await refreshDueCalendars();
  expect(await slotsOn("2029-03-06")).toEqual([]);

  await configure("site", { timeZone: "Europe/Berlin" });
  await refreshDueCalendars();
  expect(await db.busyTime.count({ where: { startsAt: new Date("2029-03-05T23:00Z") } })).toBe(1);
});

test("a calendar that has not changed is not sent again, and its series go on", async () => {
  const statuses: number[] = [];
  const { url, host } = await serveCalendar(({ headers }, response) => {
    const status = headers["if-none-match"] === '"1"' ? 304 : 200;
    statuses.push(status);
    response.writeHead(status, { ETag: '"1"' }).end(allDay("20270316", "RRULE:FREQ=WEEKLY"));
  });
  await openInMarch(host);
  await connectCalendar({ actor: SYSTEM, url, name: "Work" });

  setClock("2029-03-01T12:00:00Z");
  await refreshDueCalendars();

  expect(statuses).toEqual([200, 304]);
  expect(await listBusyCalendars(SYSTEM)).toMatchObject([
    { refreshedAt: "2029-03-01T12:00:00.000Z", lastError: null },
  ]);
  expect(await slotsOn("2029-03-06")).toEqual([]);
});

test("a copy that release 1.0 stored is read again at once", async () => {
  await openInMarch();
  const at = fromNow(0);
  const dates = { createdAt: at, refreshedAt: at, attemptedAt: at };
  const content = sampleCalendar("all-day-until-other-zone.ics");
  await db.busyCalendar.create({
    data: {
      calendarId: FIRST_CALENDAR_ID,
      name: "old.ics",
      content,
      readInZone: "America/New_York",
      ...dates,
    },
  });
  await refreshDueCalendars();
  expect(await listBusyCalendars(SYSTEM)).toMatchObject([{ busyCount: 3 }]);
});

test("a reading is stopped at its time or memory limit, and the next one works", async () => {
  const read = (text: string, limits: { timeoutMs?: number; heapMb?: number }) =>
    runIsolated<typeof readBusyTimes>(
      "domain/calendars/busy/read",
      {
        text,
        window: YEAR_2027,
        timeZone: "UTC",
        timeForRulesMs: 1000,
        copies: { uids: [], times: [] },
      },
      { timeoutMs: 50_000, heapMb: 96, ...limits },
    );
  const small = allDay("20270316");
  const huge = allDay("20270316", "UID\n".repeat(2_000_000));
  const outcomes = [read(small, { timeoutMs: 1 }), read(huge, { heapMb: 32 }), read(small, {})];
  expect(await Promise.all(outcomes)).toMatchObject([
    { exceeded: "time" },
    { exceeded: "memory" },
    { value: { times: [{ startsAt: new Date("2027-03-16") }] } },
  ]);
});

test("a calendar across a booking waits for a yes, and the earlier one stays until then", async () => {
  await openInMarch();
  await bookAnn();
  const upload = (text: string) => uploadCalendar(SYSTEM, file(text), { asksFirst: true });
  expect(await upload(allDay("20270317"))).toMatchObject({ isPending: false, clashes: null });

  expect(await upload(allDay("20270316"))).toMatchObject({
    isPending: true,
    clashes: `1 booked session (${ANN})`,
  });
  await refreshDueCalendars();
  expect(await slotsOn("2027-03-16")).not.toEqual([]);
  expect(await slotsOn("2027-03-17")).toEqual([]);

  const [, waiting] = await listBusyCalendars(SYSTEM);
  await confirmCalendar(SYSTEM, waiting!.id);
  await confirmCalendar(SYSTEM, waiting!.id);
  expect(await listBusyCalendars(SYSTEM)).toMatchObject([
    { id: waiting!.id, pendingClashes: null },
  ]);
  expect(await slotsOn("2027-03-16")).toEqual([]);
  expect(await slotsOn("2027-03-17")).toHaveLength(35);
  expect(await openFlags(SYSTEM, "calendar")).toEqual([]);
  expect(await upload(allDay("20270316"))).toMatchObject({ isPending: false, clashes: null });
});

test("a refresh that newly lies across a booking tells the admin once, until it moves", async () => {
  let body = allDay("20270317");
  const { url, host } = await serveCalendar((_request, response) => response.end(body));
  await openInMarch(host);
  await connectCalendar({ actor: SYSTEM, url, name: "Work" });
  await bookAnn();
  async function refreshWith(next: string): Promise<string[]> {
    body = next;
    setClock(fromNow(15 * MINUTE_MS));
    await refreshDueCalendars();
    return (await openFlags(SYSTEM, "calendar")).map(({ message }) => message);
  }

  expect(await refreshWith(allDay("20270316"))).toEqual([expect.stringContaining(ANN)]);
  expect(await refreshWith(allDay("20270316", "SUMMARY:Away"))).toHaveLength(1);
  expect(await mailsAbout("is busy during 1 booked session")).toHaveLength(1);
  expect(await refreshWith(allDay("20270317"))).toEqual([]);
});

test("a booking's own copy, from the feed or from Calendly, is no clash", async () => {
  await openInMarch();
  const fromFeed = await bookAnn();
  const id = await book(await clientWithAnHour(), "2027-03-17T14:00Z");
  await db.consultingSession.update({ where: { id }, data: { calendlyInviteeUri: "invitee" } });
  const calendar = calendarOf(
    [`UID:${fromFeed}@hourbank`, "DTSTART:20270316T140000Z", "DURATION:PT30M"],
    ["DTSTART:20270317T140000Z", "DURATION:PT30M"],
  );
  expect(await uploadCalendar(SYSTEM, file(calendar))).toMatchObject({ clashes: null });
});

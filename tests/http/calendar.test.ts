import { expect, test } from "vitest";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { spanOfDates } from "~/domain/basics/days";
import { readCalendar } from "~/domain/calendars/calendar.server";
import { freeSlots } from "~/domain/calendars/free-time.server";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { serveCalendar } from "../support/calendar-server";
import { freshSite } from "../support/domain";
import { submitForm } from "../support/page-forms";
import { book, calendarOf, clientWithAnHour } from "../support/scheduling";

const INTEGRATIONS = "/admin/calendar/integrations";

test("two clients post one slot, and the second is told and offered the others", async () => {
  const site = await freshSite();
  const within = { startsAt: fromNow(3 * DAY_MS), endsAt: fromNow(10 * DAY_MS) };
  const [slot] = await freeSlots(db, { within, minutes: 30, isAdmin: false });
  const startsAt = slot!.toISOString();
  const browsers = [];
  for (const client of [await makeClient(), await makeClient()]) {
    await buy(client, "minutes-30");
    const { id } = await db.consultingSession.findFirstOrThrow({ where: { clientId: client.id } });
    browsers.push({ http: await HttpClient.signedIn(site, client), query: `?session=${id}` });
  }

  const responses = await Promise.all(
    browsers.map(({ http, query }) => http.post(`/consultant/book${query}`, { startsAt })),
  );
  expect(responses.map(({ status }) => status).sort()).toEqual([303, 400]);
  const refusal = await responses.find(({ status }) => status === 400)!.text();
  expect(refusal).toContain("That time is no longer available");
  expect(refusal).toContain('name="startsAt"');

  const [{ http, query }, other] = [browsers[0]!, browsers[1]!];
  for (const path of ["/consultant/book", "/consultant/book/cancel"]) {
    expect((await http.fetch(path + other.query)).status).toBe(404);
    expect((await http.post(path + other.query, { startsAt })).status).toBe(404);
  }
  const odd = `/consultant/book${query}&tz=Mars&month=9999-99&day=2027-02-30`;
  expect(await http.read(odd)).toContain("Times in America/New York");
  for (const typed of ["soon", "2027-02-30T14:00:00Z", "2027-03-12T14:00:00+99:99"]) {
    expect(await textOf(await http.post(odd, { startsAt: typed }))).toContain("Choose a time");
  }
});

test("an admin's hours, uploads and feed take effect, and bad input is named", async () => {
  const site = await freshSite();
  const admin = await makeAdmin();
  const http = await HttpClient.signedIn(site, admin);

  const hours = { intent: "hours", day1: "17:00-9:00", day6: "10am-2pm" };
  const refused = await (await http.post("/admin/calendar/availability", hours)).text();
  expect(refused).toContain("ends before it starts");
  expect(refused).toContain('value="10am-2pm"');
  await http.post("/admin/calendar/availability", { ...hours, day1: "" });
  const rules = { bufferMinutes: "10", minimumNoticeHours: "0", cancellationNoticeHours: "48" };
  await http.post("/admin/calendar/event-types", { ...rules, horizonDays: "30" });
  expect((await readCalendar(db, FIRST_CALENDAR_ID)).weeklyHours).toEqual([
    { weekday: 6, fromMinute: 600, toMinute: 840 },
  ]);
  expect((await db.setting.findUnique({ where: { key: "scheduling" } }))?.value).toMatchObject({
    bufferMinutes: 10,
    horizonDays: 30,
  });

  const date = fromNow(5 * DAY_MS)
    .toISOString()
    .slice(0, 10);
  async function upload(text: string): Promise<Response> {
    const form = new FormData();
    form.set("intent", "upload");
    form.set("file", new File([text], "work.ics"));
    return http.post(INTEGRATIONS, form);
  }
  expect(await textOf(await upload("<html>"))).toContain("not an iCalendar");
  await upload(calendarOf([`DTSTART;VALUE=DATE:${date.replaceAll("-", "")}`]));
  expect(await db.busyTime.findMany()).toMatchObject([spanOfDates(date, date, "America/New_York")]);
  expect(await http.read(`/admin/calendar?day=${date}`)).toContain("All day work.ics Busy");

  const sessionId = await book(await clientWithAnHour(), fromNow(DAY_MS), 30, admin);
  async function issueFeed(): Promise<string> {
    await http.post(INTEGRATIONS, { intent: "issue-feed" });
    return /\/calendar\.ics\?token=[\w-]+/.exec(await (await http.fetch(INTEGRATIONS)).text())![0];
  }
  const statusOf = async (path: string) => (await fetch(site.url + path)).status;
  expect(await statusOf("/calendar.ics")).toBe(404);
  const first = await issueFeed();
  const feed = await fetch(site.url + first);
  expect(feed.headers.get("Content-Type")).toContain("text/calendar");
  expect(await feed.text()).toContain(`UID:${sessionId}@hourbank`);
  const second = await issueFeed();
  expect([await statusOf(first), await statusOf(second)]).toEqual([404, 200]);
  await http.post(INTEGRATIONS, { intent: "revoke-feed" });
  expect(await statusOf(second)).toBe(404);
  expect(site.server.output()).not.toContain(second.split("=")[1]);
});

test("the built site fetches an allowed calendar, and asks before it lies across a booking", async () => {
  const startsAt = fromNow(2 * DAY_MS);
  const stamp = startsAt.toISOString().replace(/[-:]|\.\d+/g, "");
  const events = [[`DTSTART:${stamp}`, "DURATION:PT1H"], ["SUMMARY:Undated"]];
  const { url, host } = await serveCalendar((_request, response) =>
    response.end(calendarOf(...events)),
  );
  const site = await freshSite({ env: { OUTBOUND_ALLOWED_HOSTS: host } });
  const admin = await makeAdmin();
  await book(await clientWithAnHour({ firstName: "Ann", lastName: "Lee" }), startsAt, 30, admin);
  const http = await HttpClient.signedIn(site, admin);

  await http.post(INTEGRATIONS, { intent: "connect", url, asksFirst: "true" });
  const page = await http.read(INTEGRATIONS);
  expect(page).toContain("Not added yet This calendar is busy during 1 booked session (Ann Lee on");
  expect(page).toContain('The event "Undated" has no date that can be read');
  expect(await db.busyTime.count()).toBe(0);

  await submitForm(http, INTEGRATIONS, { intent: "confirm" });
  expect(await db.busyTime.count()).toBe(1);
  await submitForm(http, INTEGRATIONS, { intent: "remove" });

  await http.post(INTEGRATIONS, { intent: "connect", url });
  expect(await http.read(INTEGRATIONS)).toContain("which you may want to move");
  expect(await db.busyTime.count()).toBe(1);
  expect(await http.read("/admin/calendar")).toContain("during the session with Ann Lee");

  events.length = 0;
  await submitForm(http, INTEGRATIONS, { intent: "refresh" });
  expect(await db.busyTime.count()).toBe(0);
});

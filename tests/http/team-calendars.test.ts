import { expect, test } from "vitest";
import { dateAt } from "~/domain/basics/days";
import { readCalendar } from "~/domain/calendars/calendar.server";
import { freeSlots } from "~/domain/calendars/free-time.server";
import { ANYONE } from "~/domain/sessions/booking-rules";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { clientWithHours, makeMember, sessionRow } from "../support/team";

test("a team's forms work without script, and each role is shown only its own buttons", async () => {
  const site = await freshSite();
  const [owner, dana] = [
    await makeMember("Olive", "owner"),
    await makeMember("Dana", "consultant"),
  ];
  const [second, books] = [await makeMember("Sam", "owner"), await makeMember("Bea", "bookkeeper")];
  const client = await clientWithHours();
  const [asOwner, asDana, asBooks, asClient] = await Promise.all([
    HttpClient.signedIn(site, owner),
    HttpClient.signedIn(site, dana),
    HttpClient.signedIn(site, books),
    HttpClient.signedIn(site, client),
  ]);
  const accepts = async (response: Promise<Response>) => expect((await response).status).toBe(303);

  const availability = "/admin/calendar/availability";
  const profile = {
    intent: "profile",
    isBookable: "on",
    timeZone: "America/Chicago",
    "offers-web-development": "on",
  };
  await accepts(asDana.post(availability, profile));
  await accepts(
    asDana.post("/admin/calendar/event-types", {
      intent: "link",
      meetingLink: "meet.example.com/dana",
    }),
  );
  expect(await readCalendar(db, dana.calendarId)).toMatchObject({
    zone: "America/Chicago",
    services: ["web-development"],
    meetingLink: "https://meet.example.com/dana",
  });
  const rules = {
    intent: "shared",
    bufferMinutes: "0",
    minimumNoticeHours: "1",
    horizonDays: "90",
    cancellationNoticeHours: "24",
  };
  expect((await asDana.post("/admin/calendar/event-types", rules)).status).toBe(403);
  expect((await asDana.fetch(`${availability}?calendar=${owner.calendarId}`)).status).toBe(403);
  expect(await asDana.read("/admin/calendar/integrations")).not.toContain("Calendly");
  await accepts(asOwner.post("/admin/calendar/event-types", rules));
  await accepts(
    asOwner.post("/admin/calendar/integrations", {
      intent: "calendly",
      calendarId: dana.calendarId,
    }),
  );
  await accepts(asOwner.post(availability, { intent: "open", id: second.id }));
  const firstDay = dateAt(fromNow(30 * DAY_MS), "UTC");
  await accepts(asOwner.post(availability, { intent: "days-off", firstDay, isHoliday: "on" }));
  await accepts(
    asOwner.post("/admin/calendar/event", {
      calendarId: dana.calendarId,
      kind: "internal",
      title: "Review",
      date: firstDay,
      from: "9:00",
      to: "10:00",
    }),
  );
  expect(await asDana.read(`/admin/calendar?view=week&day=${firstDay}`)).toMatch(
    /Holiday Everyone.*Review/,
  );

  const within = { startsAt: fromNow(3 * DAY_MS), endsAt: fromNow(10 * DAY_MS) };
  const calendars = [await readCalendar(db, owner.calendarId)];
  const [slot] = await freeSlots(db, { calendars, within, minutes: 30, isAdmin: false });
  const bookPath = "/consultant/book?service=web-development&minutes=30";
  expect(await asClient.read(bookPath)).toContain(
    "Consultant Anyone Olive Staff Dana Staff Sam Staff",
  );
  await accepts(
    asClient.post(bookPath, { startsAt: slot!.toISOString(), consultant: owner.calendarId }),
  );
  expect(await asClient.read("/consultant/sessions")).toContain("Consultant Olive Staff");

  for (const reader of [asDana, asBooks]) {
    const page = await reader.read("/admin/sessions");
    expect(page).toContain("With Olive Staff");
    expect(page).not.toMatch(/\b(Start|Move|Reassign|Delete)\b/);
  }
  expect(await asBooks.read("/admin/sessions")).not.toContain("Log Work");

  const { id } = await db.consultingSession.findFirstOrThrow();
  await accepts(
    asOwner.post(`/admin/calendar/book?session=${id}`, {
      intent: "reassign",
      calendarId: dana.calendarId,
    }),
  );
  const asked = await asOwner.post("/admin/users", {
    intent: "disable",
    userId: dana.id,
    asksFirst: "true",
  });
  const dialog = asked.headers.get("Location")!;
  expect(await asOwner.read(dialog)).toContain("Give 1 booking to");
  await accepts(asOwner.post(dialog, { bookingsTo: ANYONE }));
  expect((await sessionRow(id)).staffId).toBe(owner.id);
  expect(await db.user.count({ where: { id: dana.id, isDisabled: true } })).toBe(1);
});

import { beforeEach, describe, expect, test } from "vitest";
import { asPerson, asStaff } from "~/domain/access/principal";
import { NOT_ALLOWED } from "~/domain/access/scope";
import type { Departure } from "~/domain/accounts/lockout.server";
import { setStaffRole } from "~/domain/accounts/staff-roles.server";
import { FIRST_CALENDAR_ID, leftBehindKey } from "~/domain/accounts/staff.server";
import { setDisabled } from "~/domain/accounts/user-access.server";
import { spanOfDates } from "~/domain/basics/days";
import { saveScheduling } from "~/domain/calendars/availability.server";
import { addDaysOff, removeBlock } from "~/domain/calendars/blocks.server";
import { listBusyCalendars, uploadCalendar } from "~/domain/calendars/busy/calendars.server";
import { bookableCalendars, readCalendar } from "~/domain/calendars/calendar.server";
import { feedAddress, switchFeed, writeFeed } from "~/domain/calendars/feed.server";
import { freeSlots } from "~/domain/calendars/free-time.server";
import { EVERYONE } from "~/domain/calendars/names";
import { calendarChoice, giveCalendar, saveProfile } from "~/domain/calendars/profile.server";
import { departAfterHandOver } from "~/domain/hand-over/depart.server";
import { planHandOver } from "~/domain/hand-over/plan.server";
import { correctSession } from "~/domain/payments/correct-session.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { attention } from "~/domain/reports/attention.server";
import { sessionForAdmin, sessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import { sessionsOfClient } from "~/domain/reports/sessions/client-list.server";
import { resolveAttendee } from "~/domain/scheduling/attendees.server";
import { reserveSession, scheduleSession } from "~/domain/scheduling/book.server";
import { loadNewBooking } from "~/domain/scheduling/booking-page.server";
import { calendlyLinkFor } from "~/domain/scheduling/calendly/offer.server";
import { calendlySchema } from "~/domain/scheduling/calendly/schemas";
import { calendlySetup, saveCalendly } from "~/domain/scheduling/calendly/setup.server";
import { receiveCalendlyEvent } from "~/domain/scheduling/calendly/webhook.server";
import { cancelBooking, markNoShow } from "~/domain/scheduling/cancel-booking.server";
import { reassignBooking } from "~/domain/scheduling/reassign.server";
import { loadWeek } from "~/domain/scheduling/week.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { ANYONE } from "~/domain/sessions/booking-rules";
import { deleteSession } from "~/domain/sessions/delete.server";
import { clashesOfExtending, extendTimer } from "~/domain/sessions/extend.server";
import {
  pauseTimer,
  resumeTimer,
  startTimer,
  stopTimer,
} from "~/domain/sessions/timer-steps.server";
import { keepWorkNote } from "~/domain/sessions/work-note.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { configure, makeColleague } from "../../sandbox/samples/factories";
import { CALENDLY_ENV, calendlyEvent, enableCalendly, signCalendly } from "../support/calendly";
import { freshDatabase } from "../support/domain";
import { calendarOf, mailsAbout } from "../support/scheduling";
import { bookWith, clientWithHours, makeMember, type Member, sessionRow } from "../support/team";
import { makeTicket } from "../support/tickets";

// Monday, at 10:00 in New York.
const TEN = "2027-03-15T14:00:00Z";
const ELEVEN = "2027-03-15T15:00:00Z";
const NOON = "2027-03-15T16:00:00Z";
const ZONE = "America/New_York";
const NOT_THEIRS = "somebody else's";
const NO_HEIRS = { bookingsTo: null, ticketsTo: null, clientsTo: null, stopsTimers: false };

let owner: Member;
let dana: Member;
let client: User;

beforeEach(async () => {
  await freshDatabase(CALENDLY_ENV);
  setClock("2027-03-08T12:00:00Z");
  owner = await makeMember("Olive", "owner");
  dana = await makeMember("Dana", "consultant");
  client = await clientWithHours();
});

const staffOf = async (id: string) => (await sessionRow(id)).staffId;
const flagKeys = async () => (await db.flag.findMany()).map(({ key }) => key);
const flagMessages = async () => (await db.flag.findMany()).map(({ message }) => message);

async function slotsOf({ calendarId }: Member, date = "2027-03-15") {
  const calendars = [await readCalendar(db, calendarId)];
  const slots = await freeSlots(db, {
    calendars,
    within: spanOfDates(date, date, "UTC"),
    minutes: 30,
    isAdmin: false,
  });
  return slots.map((slot) => slot.toISOString().slice(11, 16));
}

describe("booking", () => {
  test("case 18: of three clients who take anyone at once, two book, one with each consultant", async () => {
    const clients = [client, await clientWithHours(), await clientWithHours()];
    const results = await Promise.allSettled(clients.map((each) => bookWith(each, TEN, ANYONE)));

    expect(results.flatMap((result) => ("reason" in result ? result.reason.message : []))).toEqual([
      "That time is no longer available. Please choose another time.",
    ]);
    const sessions = await db.consultingSession.findMany();
    expect(sessions.map(({ staffId }) => staffId).sort()).toEqual([owner.id, dana.id].sort());
    expect(await checkIntegrity()).toEqual([]);
  });

  test("anyone is whoever has the fewest bookings that week, and no choice prefers the usual consultant", async () => {
    await bookWith(client, TEN, owner.calendarId);
    await bookWith(client, "2027-03-22T14:00:00Z", dana.calendarId);
    await bookWith(client, "2027-03-22T15:00:00Z", dana.calendarId);
    expect(await staffOf(await bookWith(client, ELEVEN, ANYONE))).toBe(dana.id);

    await db.client.update({ where: { id: client.clientId }, data: { consultantId: dana.id } });
    expect(await staffOf(await bookWith(client, NOON))).toBe(dana.id);
    expect(await staffOf(await bookWith(client, NOON))).toBe(owner.id);
  });

  test("the question is asked only where two offer the service, with the usual consultant chosen", async () => {
    const query = {
      clientId: client.clientId,
      service: "web-development",
      isTest: false,
      minutes: 30,
    };
    const parties = async () =>
      (await loadNewBooking({ actor: asPerson(client), timeZone: ZONE }, query)).parties;
    expect((await parties()).consultant).toBe(ANYONE);
    await db.client.update({ where: { id: client.clientId }, data: { consultantId: dana.id } });
    expect((await parties()).consultant).toBe(dana.calendarId);

    await saveProfile(
      asStaff(dana),
      { isBookable: true, timeZone: null, services: ["crm-solutions"] },
      null,
    );
    expect((await parties()).consultants).toEqual([]);
    await expect(bookWith(client, TEN, dana.calendarId)).rejects.toThrow("cannot be booked");
    expect(await staffOf(await bookWith(client, TEN))).toBe(owner.id);
  });

  test("a move keeps its consultant unless another is chosen", async () => {
    const sessionId = await bookWith(client, TEN, dana.calendarId);
    await bookWith(client, NOON, dana.calendarId);
    const move = (to: string, consultant?: string) =>
      scheduleSession({ actor: asPerson(client), sessionId, startsAt: new Date(to), consultant });

    await move(ELEVEN);
    await expect(move(NOON)).rejects.toThrow("no longer available");
    expect(await staffOf(sessionId)).toBe(dana.id);
    await move(NOON, owner.calendarId);
    expect(await staffOf(sessionId)).toBe(owner.id);
    expect(await mailsAbout("has gone to Olive Staff")).toMatchObject([{ to: dana.email }]);
  });

  test("staff say whom it is for, and a consultant books a colleague only in a free slot", async () => {
    const member = await makeColleague(client, "member");
    const actor = asStaff(dana);
    const id = await bookWith(client, TEN, owner.calendarId, { actor, personId: member.id });
    expect(await mailsAbout("Session confirmed")).toMatchObject([{ to: member.email }]);
    expect((await sessionsOfClient(asPerson(client), client.clientId, 1)).list.rows).toMatchObject([
      { id, consultant: "Olive Staff", person: "Test Colleague" },
    ]);

    await expect(bookWith(client, NOON, ANYONE, { actor, personId: owner.id })).rejects.toThrow(
      "this client's people",
    );
    const night = "2027-03-15T04:00:00Z";
    await expect(bookWith(client, night, owner.calendarId, { actor })).rejects.toThrow(
      "no longer available",
    );
    expect(await staffOf(await bookWith(client, night, dana.calendarId, { actor }))).toBe(dana.id);
  });

  test("mail names the consultant, carries their link, and goes to them in place of the agency", async () => {
    await saveScheduling(asStaff(dana), { meetingLink: "https://meet.example.com/dana" });
    await bookWith(client, TEN, dana.calendarId);
    const [mail] = await mailsAbout("Session confirmed");
    expect(mail!.facts).toContainEqual(["Consultant", "Dana Staff"]);
    expect(mail!.invitation!.content).toContain("session with Dana Staff of Hourbank");
    expect(mail!.invitation!.content).toContain("LOCATION:https://meet.example.com/dana");
    expect(await mailsAbout("booked a session")).toMatchObject([{ to: dana.email }]);
  });

  test("staff name a client by an address, or by an id that has been merged", async () => {
    const { clientId } = client;
    const [member, payer] = [
      await makeColleague(client, "member"),
      await makeColleague(client, "billing"),
    ];
    const merged = await db.client.create({
      data: { createdAt: new Date(TEN), closedAt: new Date(TEN), mergedIntoId: clientId },
    });
    const resolve = (reference: string) => resolveAttendee(asStaff(dana), reference);
    expect(await resolve(member.email)).toEqual({ clientId, personId: member.id });
    expect(await resolve(payer.email)).toEqual({ clientId, personId: null });
    expect(await resolve(merged.id)).toEqual({ clientId, personId: null });
    await expect(resolve("nobody")).rejects.toThrow("not found");
  });

  test("a member is offered no change to a colleague's booking", async () => {
    const member = await makeColleague(client, "member");
    await bookWith(client, TEN);
    await bookWith(member, NOON);
    const { list } = await sessionsOfClient(asPerson(member), client.clientId, 1);
    expect(list.rows.map(({ isViewersToBook }) => isViewersToBook)).toEqual([false, true]);
  });

  test("Calendly books the stated calendar, checks overlap only there, and is flagged for a new host", async () => {
    await bookWith(client, TEN, owner.calendarId);
    await enableCalendly();
    await configure("calendly", { calendarId: dana.calendarId });
    const id = await reserveSession({
      actor: asPerson(client),
      clientId: client.clientId,
      service: null,
      isTest: false,
      minutes: 30,
    });
    const token = new URL((await calendlyLinkFor(await sessionRow(id)))!).searchParams.get(
      "utm_content",
    );
    const body = calendlyEvent("created", { id: "a", startsAt: TEN, token });
    await receiveCalendlyEvent(Buffer.from(body), signCalendly(body));
    expect(await sessionRow(id)).toMatchObject({ status: "scheduled", staffId: dana.id });
    expect(await flagMessages()).toEqual([]);

    const step = { actor: asStaff(owner), sessionId: id };
    const second = await makeMember("Sam", "consultant");
    await reassignBooking({ ...step, calendarId: second.calendarId });
    expect(await flagMessages()).toEqual([
      expect.stringContaining("Sam Staff. Make them its host"),
    ]);
    await departAfterHandOver(
      { actor: step.actor, userId: second.id },
      { ...NO_HEIRS, bookingsTo: dana.calendarId },
      (departure) => setDisabled(departure, true),
    );
    expect(await flagMessages()).toEqual([
      expect.stringContaining("Dana Staff. Make them its host"),
    ]);
    await cancelBooking(step);
    expect(await flagMessages()).toEqual([expect.stringContaining("Cancel its booking")]);
  });
});

describe("calendars", () => {
  test("hours, zone and days off are each calendar's own, and a holiday closes all", async () => {
    await saveProfile(
      asStaff(dana),
      { isBookable: true, timeZone: "Europe/Berlin", services: [] },
      null,
    );
    expect([(await slotsOf(dana))[0], (await slotsOf(owner))[0]]).toEqual(["08:00", "13:00"]);

    await addDaysOff(asStaff(dana), { firstDay: "2027-03-15", lastDay: null, title: null });
    expect([await slotsOf(dana), (await slotsOf(owner))[0]]).toEqual([[], "13:00"]);
    await addDaysOff(
      asStaff(owner),
      { firstDay: "2027-03-16", lastDay: null, title: null },
      EVERYONE,
    );
    expect([await slotsOf(dana, "2027-03-16"), await slotsOf(owner, "2027-03-16")]).toEqual([
      [],
      [],
    ]);
  });

  test("a consultant changes neither another's calendar nor what binds everyone", async () => {
    const actor = asStaff(dana);
    const days = { firstDay: "2027-03-16", lastDay: null, title: "Surgery" };
    await addDaysOff(asStaff(owner), days);
    const { id } = await db.calendarBlock.findFirstOrThrow();
    for (const attempt of [
      () => saveScheduling(actor, { weeklyHours: [] }, owner.calendarId),
      () => saveScheduling(actor, { bufferMinutes: 5 }),
      () => addDaysOff(actor, days, EVERYONE),
      () => removeBlock(actor, id),
      () => feedAddress(actor, owner.calendarId),
      () => calendlySetup(actor),
      () => giveCalendar(actor, owner.id),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: "forbidden" });
    }
    const week = await loadWeek(actor, { day: "2027-03-16", calendar: EVERYONE }, ZONE);
    expect(week.entries).toMatchObject([
      { title: "Day off", whose: "Olive Staff", canChange: false },
    ]);
    expect(JSON.stringify(week)).not.toContain("Surgery");
  });

  test("a busy calendar closes only its holder's time, and clashes only with their bookings", async () => {
    await bookWith(client, TEN, owner.calendarId);
    const bytes = Buffer.from(
      calendarOf(["UID:a", "DTSTART:20270315T140000Z", "DTEND:20270315T160000Z"]),
    );
    expect(await uploadCalendar(asStaff(dana), { name: "own.ics", bytes })).toMatchObject({
      clashes: null,
    });
    expect(await slotsOf(dana)).not.toContain("15:00");
    expect(await slotsOf(owner)).toContain("15:00");
    expect(await listBusyCalendars(asStaff(owner))).toEqual([]);
  });

  test("each feed has its own sessions, and ends when its holder leaves", async () => {
    const [hers, his] = [
      await bookWith(client, TEN, dana.calendarId),
      await bookWith(client, TEN, owner.calendarId),
    ];
    await switchFeed(asStaff(dana), true);
    const token = new URL((await feedAddress(asStaff(dana)))!).searchParams.get("token")!;
    const feed = await writeFeed(token);
    expect([feed.includes(hers), feed.includes(his)]).toEqual([true, false]);
    await setDisabled({ actor: asStaff(owner), userId: dana.id }, true);
    await expect(writeFeed(token)).rejects.toThrow("not found");
  });

  test("a second owner manages the first calendar, and is bookable only once given their own", async () => {
    const second = await makeMember("Sam", "owner");
    expect(second.calendarId).toBe("");
    expect((await calendarChoice(asStaff(second), null)).id).toBe(FIRST_CALENDAR_ID);
    const id = await giveCalendar(asStaff(second), second.id);
    expect(await staffOf(await bookWith(client, TEN, id))).toBe(second.id);
  });

  test("the last bookable calendar stays so", async () => {
    const closed = { isBookable: false, timeZone: null, services: [] };
    await saveProfile(asStaff(owner), closed, null);
    await expect(saveProfile(asStaff(dana), closed, null)).rejects.toThrow(
      "Somebody must take bookings",
    );
  });
});

describe("whose a session is", () => {
  test("a consultant can do nothing to another's", async () => {
    const step = { actor: asStaff(dana), sessionId: await bookWith(client, TEN, owner.calendarId) };
    const own = { ...step, actor: asStaff(owner) };
    const refuses = async (...attempts: (() => Promise<unknown>)[]) => {
      for (const attempt of attempts) await expect(attempt()).rejects.toThrow(NOT_THEIRS);
    };
    await refuses(
      () => startTimer(step),
      () => cancelBooking(step),
      () => scheduleSession({ ...step, startsAt: new Date(NOON) }),
      () => deleteSession(step),
      () => markNoShow({ ...step, returnsMinutes: true }),
    );
    await startTimer(own);
    await refuses(
      () => pauseTimer(step),
      () => resumeTimer(step),
      () => stopTimer(step),
      () => extendTimer({ ...step, extraMinutes: 5 }),
      () => keepWorkNote({ ...step, note: "Mine" }),
    );
    const { live } = await sessionsOverview(step.actor, { search: "", page: 1 });
    expect(live).toMatchObject([{ canRun: false, consultant: "Olive Staff" }]);
    await stopTimer(own);
    await refuses(() => correctSession({ ...step, seenMinutes: 0, usedMinutes: 5, note: null }));
  });

  test("a consultant is counted only their own missed sessions", async () => {
    await bookWith(client, TEN, owner.calendarId);
    await bookWith(client, TEN, dana.calendarId);
    setClock(NOON);
    expect((await attention(asStaff(dana))).missedSessions).toBe(1);
    expect((await attention(asStaff(owner))).missedSessions).toBe(2);
  });

  test("once their session is billed, a consultant changes its note but not its minutes", async () => {
    const actor = asStaff(dana);
    const terms = { client: client.clientId, service: "web-development", isTest: false };
    const sessionId = await createAfterwardsSession({
      actor,
      ...terms,
      minutes: 30,
      priceCents: 9000,
    });
    await startTimer({ actor, sessionId });
    setClock("2027-03-08T12:10:00Z");
    await stopTimer({ actor, sessionId });
    const { orderId } = await sessionRow(sessionId);
    expect(await sessionForAdmin(actor, sessionId)).toMatchObject({ isBilled: true, bill: null });

    const correction = { actor, sessionId, seenMinutes: 10, usedMinutes: 20, note: "Audit" };
    await expect(correctSession(correction)).rejects.toThrow("ask an owner");
    await correctSession({ ...correction, usedMinutes: 10 });
    expect(await sessionRow(sessionId)).toMatchObject({ orderId, usedMinutes: 10, note: "Audit" });
    await correctSession({ ...correction, actor: asStaff(owner) });
    expect((await sessionRow(sessionId)).orderId).not.toBe(orderId);
  });

  test("an owner who starts a consultant's timer leaves it theirs, and it extends past a colleague's booking", async () => {
    const sessionId = await bookWith(client, TEN, dana.calendarId);
    await bookWith(client, "2027-03-15T14:30:00Z", owner.calendarId);
    setClock(TEN);
    await startTimer({ actor: asStaff(owner), sessionId });
    expect(await clashesOfExtending(asStaff(dana), sessionId, 30)).toEqual([]);
    await extendTimer({ actor: asStaff(dana), sessionId, extraMinutes: 30 });
    expect(await sessionRow(sessionId)).toMatchObject({
      staffId: dana.id,
      endsAt: new Date(ELEVEN),
    });
  });

  test("an owner reassigns where nothing overlaps, and the invitation is updated", async () => {
    const sessionId = await bookWith(client, TEN, owner.calendarId);
    const inTheWay = await bookWith(client, "2027-03-15T14:15:00Z", dana.calendarId);
    const request = { actor: asStaff(owner), sessionId, calendarId: dana.calendarId };
    await expect(reassignBooking(request)).rejects.toThrow("Dana Staff has another session");
    await cancelBooking({ actor: asStaff(dana), sessionId: inTheWay });
    await expect(reassignBooking({ ...request, actor: asStaff(dana) })).rejects.toThrow(
      NOT_ALLOWED,
    );

    await reassignBooking(request);
    await reassignBooking(request);
    const mails = await mailsAbout("Session reassigned");
    expect(mails).toHaveLength(1);
    for (const line of [`UID:${sessionId}@hourbank`, "SEQUENCE:1", "with Dana Staff"]) {
      expect(mails[0]!.invitation!.content).toContain(line);
    }
    expect(await mailsAbout("is now yours")).toMatchObject([{ to: dana.email }]);
  });
});

describe("leaving", () => {
  const leaver = () => ({ actor: asStaff(owner), userId: dana.id });
  const disable = (departure: Departure) => setDisabled(departure, true);

  async function work() {
    const [free, stuck] = [
      await bookWith(client, TEN, dana.calendarId),
      await bookWith(client, NOON, dana.calendarId),
    ];
    await bookWith(client, NOON, owner.calendarId);
    const timed = await bookWith(client, ELEVEN, dana.calendarId);
    await startTimer({ actor: asStaff(dana), sessionId: timed });
    setClock("2027-03-08T12:10:00Z");
    await db.client.update({ where: { id: client.clientId }, data: { consultantId: dana.id } });
    await makeTicket(client);
    await db.ticket.updateMany({ data: { assigneeId: dana.id } });
    return { free, stuck, timed };
  }

  const heldBy = async () => [
    (await db.ticket.findFirstOrThrow()).assigneeId,
    (await db.client.findUniqueOrThrow({ where: { id: client.clientId } })).consultantId,
  ];

  test.each([
    ["disabled", disable],
    ["made a bookkeeper", (departure: Departure) => setStaffRole(departure, "bookkeeper")],
    ["deleted", deleteUser],
  ])(
    "when somebody is %s, their work goes where the owner says, and what overlaps is flagged",
    async (_how, step) => {
      const { free, stuck, timed } = await work();
      expect((await planHandOver(leaver())).bookings.map(({ overlapsFor }) => overlapsFor)).toEqual(
        [[], ["Olive Staff"]],
      );

      const heirs = {
        bookingsTo: owner.calendarId,
        ticketsTo: owner.id,
        clientsTo: owner.calendarId,
        stopsTimers: true,
      };
      expect(await departAfterHandOver(leaver(), heirs, step)).toEqual({ moved: 1, stuck: 1 });
      expect([await staffOf(free), ...(await heldBy())]).toEqual([owner.id, owner.id, owner.id]);
      expect(await sessionRow(timed)).toMatchObject({ status: "completed", usedMinutes: 10 });
      expect(await flagKeys()).toEqual([leftBehindKey(stuck)]);

      await scheduleSession({
        actor: asPerson(client),
        sessionId: stuck,
        startsAt: new Date(ELEVEN),
      });
      expect([await staffOf(stuck), await flagKeys(), await checkIntegrity()]).toEqual([
        owner.id,
        [],
        [],
      ]);
    },
  );

  test("with no instructions bookings are flagged and the timer paused, and a return withdraws the flags", async () => {
    const { free, stuck, timed } = await work();
    const mailCount = await db.mail.count();
    await disable(leaver());
    expect((await flagKeys()).sort()).toEqual([free, stuck, timed].map(leftBehindKey).sort());
    expect((await sessionRow(timed)).timer).toMatchObject({ state: "paused", bankedMs: 600_000 });
    expect([await heldBy(), await db.mail.count()]).toEqual([[null, null], mailCount]);
    await expect(bookWith(client, "2027-03-16T14:00:00Z", dana.calendarId)).rejects.toThrow(
      "cannot be booked",
    );

    await setDisabled(leaver(), false);
    expect(await flagKeys()).toEqual([]);
    await bookWith(client, "2027-03-16T14:00:00Z", dana.calendarId);
  });

  test("whoever returns is bookable only if they were before", async () => {
    const actor = asStaff(await makeMember("Sam", "owner"));
    await makeMember("Kim", "consultant");
    await saveProfile(asStaff(dana), { isBookable: false, timeZone: null, services: [] }, null);
    for (const { id: userId } of [owner, dana]) {
      await disable({ actor, userId });
      await setDisabled({ actor, userId }, false);
    }
    expect((await bookableCalendars(db)).map(({ name }) => name)).toEqual([
      "Olive Staff",
      "Kim Staff",
    ]);
  });

  test("Calendly's calendar losing its holder is flagged, until they return or another is chosen", async () => {
    await enableCalendly();
    await configure("calendly", { calendarId: dana.calendarId });
    await disable(leaver());
    expect(await flagMessages()).toEqual([expect.stringContaining("Choose another calendar")]);
    await setDisabled(leaver(), false);
    expect(await flagKeys()).toEqual([]);

    await disable(leaver());
    const link = "https://calendly.com/test-agency/call";
    const links = { link15: link, link30: link, link45: link, link60: link };
    const form = calendlySchema.parse({ enabled: "on", ...links, calendarId: owner.calendarId });
    await saveCalendly(asStaff(owner), form);
    expect(await flagKeys()).toEqual([]);

    await disable({ actor: asStaff(await makeMember("Sam", "owner")), userId: owner.id });
    expect(await flagMessages()).toEqual([expect.stringContaining("Make Sam Staff the host")]);
  });

  test("a bad heir changes nothing", async () => {
    const { free } = await work();
    const heirs = { ...NO_HEIRS, bookingsTo: ANYONE, ticketsTo: client.id };
    await expect(departAfterHandOver(leaver(), heirs, disable)).rejects.toThrow("from the list");
    expect([await staffOf(free), await flagKeys()]).toEqual([dana.id, []]);
  });

  test("while a consultant remains, the first owner's calendar does not fall to a second owner", async () => {
    const second = await makeMember("Sam", "owner");
    const id = await bookWith(client, TEN, owner.calendarId);
    await disable({ actor: asStaff(second), userId: owner.id });
    expect((await bookableCalendars(db)).map(({ userId }) => userId)).toEqual([dana.id]);
    expect(await flagKeys()).toEqual([leftBehindKey(id)]);
  });
});

test("the week goes by the clock on the wall when daylight saving begins", async () => {
  const actor = asStaff(owner);
  // Sunday, at 10:00 in New York, nine hours after midnight.
  await bookWith(client, "2027-03-14T14:00:00Z", owner.calendarId, { actor });
  await bookWith(client, "2027-03-14T14:15:00Z", dana.calendarId, { actor });
  await bookWith(client, "2027-03-16T03:45:00Z", dana.calendarId, { actor });
  const [sunday, monday, tuesday] = (await loadWeek(actor, { day: "2027-03-17" }, ZONE)).days;
  expect(sunday).toMatchObject({
    date: "2027-03-14",
    clocksGo: "forward",
    timed: [
      { from: 600, to: 630, lane: 0, laneCount: 2, start: "10:00 AM EDT" },
      { from: 615, to: 645, lane: 1, laneCount: 2, whose: "Dana Staff" },
    ],
  });
  expect(monday!.open).toEqual([{ from: 540, to: 1080 }]);
  expect(monday!.timed).toMatchObject([{ to: 1440, time: "11:45 PM to 12:00 AM" }]);
  expect(tuesday!.timed).toMatchObject([{ from: 0, time: "12:00 AM to 12:15 AM" }]);
});

import { beforeEach, describe, expect, test } from "vitest";
import { asStaff, SYSTEM, VISITOR } from "~/domain/access/principal";
import { setDisabled } from "~/domain/accounts/user-access.server";
import { settleRestoredData } from "~/domain/backups/aftermath.server";
import { saveScheduling } from "~/domain/calendars/availability.server";
import { uploadCalendar } from "~/domain/calendars/busy/calendars.server";
import { feedAddress, switchFeed, writeFeed } from "~/domain/calendars/feed.server";
import { departAfterHandOver } from "~/domain/hand-over/depart.server";
import { planHandOver } from "~/domain/hand-over/plan.server";
import {
  cancelAsStaff,
  cancelByLink,
  deleteLeadWithCalls,
  moveAsStaff,
  moveByLink,
} from "~/domain/intro-calls/change.server";
import { confirmIntroCall } from "~/domain/intro-calls/confirm.server";
import { forgetOldRequests, remindOfIntroCalls } from "~/domain/intro-calls/jobs.server";
import { MOST_HOLDS, requestIntroCall } from "~/domain/intro-calls/request.server";
import { callRequestSchema } from "~/domain/intro-calls/schemas";
import { saveIntroSettings } from "~/domain/intro-calls/settings.server";
import { openCallLink } from "~/domain/intro-calls/visitor-page.server";
import { updateLead } from "~/domain/leads/inbox.server";
import { SPAM_KEPT_DAYS } from "~/domain/leads/lead";
import { introCallToken } from "~/domain/mail/intro-call-link.server";
import { convertLead } from "~/domain/quotes/convert-lead.server";
import { todayOf } from "~/domain/reports/today.server";
import { loadAgenda } from "~/domain/scheduling/agenda.server";
import { clashesOfExtending, extendTimer } from "~/domain/sessions/extend.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { DEFAULT_SETTINGS } from "~/domain/settings/defaults";
import { deliverDueMail } from "~/domain/system/mail.server";
import { forgetOldSpam } from "~/domain/system/retention.server";
import { REPAIR_EVERY_MS, repairAfterWrongClock } from "~/domain/system/wrong-clock.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { configure } from "../../sandbox/samples/factories";
import type { Mailbox } from "../../sandbox/stand-ins/smtp";
import { freshOutbox } from "../support/outbox";
import { book, calendarOf, clientWithAnHour, mailsAbout, slotsOn } from "../support/scheduling";
import { elapse } from "../support/sessions";
import { makeMember, type Member } from "../support/team";

// Monday, in New York.
const DAY = "2027-03-15";
const ZONE = "America/New_York";
const at = (clock: string) => new Date(`${DAY}T${clock}:00Z`);
const ON = { ...DEFAULT_SETTINGS.introCalls, enabled: true };
const GONE = "no longer available";

let mailbox: Mailbox;
let owner: Member;

beforeEach(async () => {
  mailbox = await freshOutbox();
  setClock("2027-03-08T12:00:00Z");
  owner = await makeMember("Olive", "owner");
  await saveIntroSettings(SYSTEM, ON);
});

function send(clock: string, fields: Record<string, string> = {}) {
  const typed = { firstName: "Zed", lastName: "Quux", email: "a@example.com", topic: "Xylophones" };
  const request = callRequestSchema.parse({
    ...typed,
    startsAt: at(clock).toISOString(),
    ...fields,
  });
  return requestIntroCall(VISITOR, { ...request, timeZone: "Europe/Berlin" });
}

/** Returns the token of the mailed link. */
async function ask(clock: string, fields: Record<string, string> = {}): Promise<string> {
  await send(clock, fields);
  return introCallToken((await db.introCall.findFirstOrThrow({ orderBy: { id: "desc" } })).id);
}

async function booked(clock: string, fields: Record<string, string> = {}) {
  const token = await ask(clock, fields);
  const call = await confirmIntroCall(token);
  return { ...call, token, leadId: call.leadId! };
}

async function events() {
  const OR = ["lead.", "intro_call."].map((startsWith) => ({ type: { startsWith } }));
  const rows = await db.event.findMany({ where: { OR }, orderBy: { id: "asc" } });
  return rows.map(({ type, subjectId }) => [type, subjectId]);
}

const stageOf = async (token: string) => (await openCallLink(token, { timeZone: null }))?.stage;

describe("asking", () => {
  test("a request holds its time for 15 minutes, and is a lead only once confirmed", async () => {
    const token = await ask("14:00");
    expect(await stageOf(token)).toBe("unconfirmed");
    expect(await slotsOn(DAY)).not.toContain("14:00");
    await expect(send("14:15", { email: "b@example.com" })).rejects.toThrow(GONE);
    expect([await db.lead.count(), await events()]).toEqual([0, []]);

    elapse(15);
    expect(await slotsOn(DAY)).toContain("14:00");
    const [{ leadId }] = await Promise.all([confirmIntroCall(token), confirmIntroCall(token)]);
    expect(await slotsOn(DAY)).not.toContain("14:00");
    expect(await events()).toEqual([
      ["lead.created", leadId],
      ["intro_call.booked", leadId],
    ]);
    expect(await mailsAbout("Zed Quux booked")).toMatchObject([{ quote: "Xylophones" }]);
  });

  test("a time that was taken after the hold ended gives way to another", async () => {
    const token = await ask("14:00");
    elapse(16);
    await book(await clientWithAnHour(), at("14:00"));
    expect(await stageOf(token)).toBe("taken");
    await expect(confirmIntroCall(token)).rejects.toThrow(GONE);
    expect(await db.lead.count()).toBe(0);
    expect(await confirmIntroCall(token, { startsAt: at("15:00") })).toMatchObject({
      status: "booked",
      endsAt: at("15:30"),
    });
  });

  test("a held time does not fall to the minimum notice", async () => {
    setClock(at("01:55"));
    const token = await ask("14:00");
    elapse(10);
    expect(await confirmIntroCall(token)).toMatchObject({ startsAt: at("14:00") });
  });

  test("holds are few, and a request beyond them can still be confirmed", async () => {
    await configure("introCalls", { mostPerDay: 10 });
    const holds = [];
    for (const hour of [13, 14, 15, 16, 17, 18, 19])
      holds.push(await send(`${hour}:00`, { email: `${hour}@example.com` }));
    expect(holds.filter(Boolean)).toHaveLength(MOST_HOLDS);
    expect(await slotsOn(DAY)).toContain("19:00");
    expect(await booked("19:00")).toMatchObject({ status: "booked" });
  });

  test("holds never take a day's last free time between them", async () => {
    await saveScheduling(SYSTEM, { weeklyHours: [{ weekday: 1, fromMinute: 600, toMinute: 660 }] });
    expect(await send("14:00")).not.toBeNull();
    expect(await send("14:30", { email: "b@example.com" })).toBeNull();
    expect(await slotsOn(DAY)).toEqual(["14:30"]);
  });

  test("a mailbox has one hold and three links a day, however its address is spelled", async () => {
    await send("14:00", { email: "victim@example.com" });
    await send("15:00", { email: "Victim+1@example.com" });
    await send("16:00", { email: "vic.tim@example.com" });
    expect(await slotsOn(DAY)).toEqual(expect.arrayContaining(["14:00", "15:00"]));
    await expect(send("17:00", { email: "v.ictim+2@example.com" })).rejects.toThrow("3 links");
    expect(await db.mail.count()).toBe(3);
    elapse(24 * 60);
    await send("17:00", { email: "victim@example.com" });
  });

  test("a day takes only so many calls, and stays open to clients", async () => {
    await configure("introCalls", { mostPerDay: 1 });
    const { token } = await booked("14:00");
    await expect(send("16:00", { email: "b@example.com" })).rejects.toThrow(GONE);
    expect(await slotsOn(DAY)).toContain("16:00");
    await moveByLink(token, { startsAt: at("16:00") });
  });

  test("a hold keeps its place among a day's calls, and holds do not use them all up", async () => {
    await configure("introCalls", { mostPerDay: 2 });
    const held = await ask("14:00");
    expect(await send("15:00", { email: "b@example.com" })).toBeNull();
    await booked("16:00", { email: "c@example.com" });
    await expect(send("17:00", { email: "d@example.com" })).rejects.toThrow(GONE);
    expect(await confirmIntroCall(held)).toMatchObject({ status: "booked" });
  });

  test("booking another during a call leaves that call alone", async () => {
    const { token } = await booked("14:00");
    setClock(at("14:10"));
    await booked("14:00", { startsAt: "2027-03-18T14:00:00.000Z" });
    expect(await stageOf(token)).toBe("closed");
  });

  test.each([{ website: "x" }, { lastName: "www.pills.example" }])(
    "spam (%o) holds nothing, mails nobody, and is news only if staff rescue it",
    async (fields) => {
      expect(await send("14:00", fields as never)).not.toBeNull();
      const { id, status } = await db.lead.findFirstOrThrow();
      expect([status, await db.introCall.count(), await db.mail.count()]).toEqual(["spam", 0, 0]);
      expect(await events()).toEqual([["lead.screened", id]]);
      for (const next of ["new", "spam", "won"] as const)
        await updateLead({ actor: SYSTEM, id, status: next, notes: null });
      expect((await events()).filter(([type]) => type === "lead.created")).toHaveLength(1);
    },
  );

  test("a second booking replaces the first, and stays one lead", async () => {
    const first = await booked("14:00");
    const second = await booked("16:00", { topic: "Yodelling" });
    expect([await stageOf(first.token), await stageOf(second.token)]).toEqual([
      "cancelled",
      "booked",
    ]);
    expect(await db.lead.findMany()).toMatchObject([{ message: "Xylophones\n\nYodelling" }]);
  });

  test("an unconfirmed request is forgotten after a week, and a forged link opens nothing", async () => {
    const [token, call] = [await ask("14:00", { email: "b@example.com" }), await booked("15:00")];
    expect(await stageOf(`${call.id}.${token.split(".")[1]}`)).toBeUndefined();
    setClock(at("13:00"));
    await forgetOldRequests();
    expect([await stageOf(token), await stageOf(call.token)]).toEqual([undefined, "booked"]);
  });
});

describe("a booked call", () => {
  test("it and a client's session never share a time, even in a race", async () => {
    const client = await clientWithAnHour();
    const token = await ask("14:00");
    elapse(16);
    const race = await Promise.allSettled([confirmIntroCall(token), book(client, at("14:15"))]);
    expect(race.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

    await booked("17:00", { email: "b@example.com" });
    await expect(book(client, at("17:00"), 15, owner)).rejects.toThrow("Another session");
    await book(client, at("19:00"));
    await expect(send("19:15", { email: "c@example.com" })).rejects.toThrow(GONE);
  });

  test("no mail to the visitor repeats what they typed, and one invitation follows the call", async () => {
    const token = await ask("14:00");
    const steps = [
      () => confirmIntroCall(token),
      () => moveByLink(token, { startsAt: at("15:00") }),
      async () => setClock("2027-03-14T15:30:00Z"),
      async () => setClock(at("14:30")),
      () => cancelByLink(token),
    ];
    await deliverDueMail();
    for (const step of steps) {
      await step();
      await remindOfIntroCalls();
      await remindOfIntroCalls();
      await deliverDueMail();
    }

    const mails = mailbox.received.filter(({ recipients }) => recipients[0] === "a@example.com");
    expect(mails.map(({ subject }) => subject!.split(":")[0])).toEqual([
      "Confirm your intro call with Hourbank",
      "Intro call booked",
      "Intro call changed",
      "Reminder",
      "Reminder",
      "Intro call cancelled",
    ]);
    const files = mails.flatMap(({ attachments }) => attachments[0]?.content.toString() ?? []);
    expect(JSON.stringify([mails, files])).not.toMatch(/Zed|Quux|Xylophones/);
    expect(files.map((file) => /METHOD:(\w+).*SEQUENCE:(\d)/s.exec(file)!.slice(1))).toEqual([
      ["REQUEST", "0"],
      ["REQUEST", "1"],
      ["CANCEL", "2"],
    ]);
    expect(new Set(files.map((file) => /UID:\S+/.exec(file)![0])).size).toBe(1);
    for (const { text } of mails.slice(0, 5)) expect(text).toContain(`/book?token=${token}`);
    expect(JSON.stringify(await db.mail.findMany())).not.toContain(token);
    const { id } = await db.lead.findFirstOrThrow();
    expect((await events()).slice(2)).toEqual([
      ["intro_call.moved", id],
      ["intro_call.cancelled", id],
    ]);
  });

  test("staff see it in the calendar, the feed and today's overview, but not a hold", async () => {
    const actor = asStaff(owner);
    const { leadId } = await booked("14:00");
    await send("16:00", { firstName: "Held", email: "b@example.com" });
    const { entries } = await loadAgenda(actor, { day: DAY }, ZONE);
    expect(entries).toMatchObject([{ type: "intro", title: "Zed Quux", leadId, canChange: true }]);
    expect((await todayOf(actor, ZONE))!.calls).toMatchObject([{ client: { name: "Zed Quux" } }]);
    await switchFeed(actor, true);
    const feed = await writeFeed(new URL((await feedAddress(actor))!).searchParams.get("token")!);
    expect(feed.match(/SUMMARY:.*/g)).toEqual(["SUMMARY:Zed Quux: Intro call"]);
  });

  test("an old page changes nothing, nor does a link once the call has begun", async () => {
    const { token, leadId } = await booked("14:00");
    await moveAsStaff({ actor: asStaff(owner), leadId, startsAt: at("15:00") });
    await expect(cancelByLink(token, { shownStartsAt: at("14:00") })).rejects.toThrow("changed");
    setClock(at("15:05"));
    await expect(cancelByLink(token)).rejects.toThrow("already started");
    expect(await cancelAsStaff({ actor: asStaff(owner), leadId })).toMatchObject({
      status: "cancelled",
    });
  });

  test("turning intro calls off ends requests, and keeps booked calls with their links", async () => {
    const { token } = await booked("14:00");
    const waiting = await ask("16:00", { email: "b@example.com" });
    await saveIntroSettings(SYSTEM, { ...ON, enabled: false });
    expect(await stageOf(waiting)).toBeUndefined();
    await expect(confirmIntroCall(waiting)).rejects.toThrow("no longer be booked");
    expect(await moveByLink(token, { startsAt: at("18:00") })).toMatchObject({ status: "booked" });
  });

  test("deleting its lead cancels it, tells the visitor, and leaves their name nowhere", async () => {
    const { token, leadId } = await booked("14:00");
    await deleteLeadWithCalls({ actor: asStaff(owner), id: leadId });
    expect(await slotsOn(DAY)).toContain("14:00");
    expect(await stageOf(token)).toBeUndefined();
    expect(await mailsAbout("Intro call cancelled")).toMatchObject([{ to: "a@example.com" }]);
    const left = [await db.mail.findMany(), await db.auditEvent.findMany()];
    expect(JSON.stringify(left)).not.toMatch(/Quux|Xylophones/);
  });
});

describe("beside other subjects", () => {
  function busyDuringCall(...lines: string[]) {
    const text = calendarOf(["DTSTART:20270315T140000Z", "DTEND:20270315T143000Z", ...lines]);
    return uploadCalendar(SYSTEM, { name: "work.ics", bytes: Buffer.from(text) });
  }

  test("a busy calendar across a call is a clash, and the call's own copy is not busy", async () => {
    const { id } = await booked("14:00");
    expect(await busyDuringCall(`UID:${id}@hourbank`)).toMatchObject({ clashes: null });
    expect(await db.busyTime.count()).toBe(0);

    const call = "an intro call on Mar 15, 2027, 10:00 AM EDT";
    expect(await busyDuringCall("UID:dentist")).toMatchObject({ clashes: `1 booking (${call})` });
    expect(await db.flag.findMany()).toMatchObject([
      { message: expect.stringContaining(`is busy during ${call}.`) },
    ]);
  });

  test("extending a timer warns of a call, and its booking stops where the call begins", async () => {
    const { id } = await booked("15:00");
    const sessionId = await book(await clientWithAnHour(), at("14:15"));
    setClock(at("14:15"));
    await startTimer({ actor: SYSTEM, sessionId });
    expect(await clashesOfExtending(SYSTEM, sessionId, 15)).toEqual([]);
    expect(await clashesOfExtending(SYSTEM, sessionId, 30)).toMatchObject([{ id }]);
    await extendTimer({ actor: SYSTEM, sessionId, extraMinutes: 30 });
    expect(await db.consultingSession.findMany()).toMatchObject([{ endsAt: at("15:00") }]);
  });

  test("a restore does not repeat the day's reminder, and keeps the hour's", async () => {
    await booked("14:00");
    setClock(at("09:00"));
    const numbering = { lastNumbers: new Map(), skipped: 0 };
    await transact((tx) =>
      settleRestoredData(tx, { backedUpAt: now(), numbering, links: [], endedQuoteIds: [] }),
    );
    await remindOfIntroCalls();
    expect(await mailsAbout("Reminder")).toHaveLength(0);
    setClock(at("13:30"));
    await remindOfIntroCalls();
    expect(await mailsAbout("Reminder")).toHaveLength(1);
  });

  test("a reminder that a clock ahead sent early is sent again in time", async () => {
    await booked("14:00");
    const rightTime = now();
    setClock(at("09:00"));
    await remindOfIntroCalls();
    setClock(rightTime);
    for (let run = 0; run <= 6; run += 1) {
      await repairAfterWrongClock();
      setClock(fromNow(REPAIR_EVERY_MS));
    }
    setClock(at("09:00"));
    await remindOfIntroCalls();
    expect(await mailsAbout("Reminder")).toHaveLength(2);
  });

  test("old spam is kept until its call is over", async () => {
    await booked("14:00");
    const createdAt = fromNow(-(SPAM_KEPT_DAYS + 1) * DAY_MS);
    await db.lead.updateMany({ data: { status: "spam", createdAt } });
    await forgetOldSpam();
    expect(await db.lead.count()).toBe(1);
    setClock(at("14:30"));
    await forgetOldSpam();
    expect([await db.lead.count(), await db.introCall.count()]).toEqual([0, 0]);
  });

  test("the visitor's mail follows their own change of clocks, not the agency's", async () => {
    const { token } = await booked("14:00");
    expect(await mailsAbout("Intro call booked: Mar 15, 2027, 3:00 PM GMT+1")).toHaveLength(1);
    await moveByLink(token, { startsAt: new Date("2027-03-29T14:00:00Z") });
    expect(await mailsAbout("Intro call changed: Mar 29, 2027, 4:00 PM GMT+2")).toHaveLength(1);
  });
});

describe("a team", () => {
  test("calls are shared among those who take them", async () => {
    const dana = await makeMember("Dana", "consultant");
    const calls = [await booked("14:00"), await booked("16:00", { email: "b@example.com" })];
    expect(calls.map(({ calendarId }) => calendarId)).toEqual([owner.calendarId, dana.calendarId]);

    await expect(saveIntroSettings(SYSTEM, ON)).rejects.toThrow("at least one");
    await expect(saveIntroSettings(asStaff(dana), ON)).rejects.toThrow();
    await saveIntroSettings(SYSTEM, { ...ON, calendarIds: [dana.calendarId] });
    await expect(send("16:00", { email: "c@example.com" })).rejects.toThrow(GONE);

    const other = { actor: asStaff(dana), leadId: calls[0]!.leadId };
    await expect(cancelAsStaff(other)).rejects.toThrow("Only an owner");
    await expect(deleteLeadWithCalls({ ...other, id: other.leadId })).rejects.toThrow("an owner");
  });

  test("a leaver's calls are handed over with their bookings", async () => {
    const dana = await makeMember("Dana", "consultant");
    await saveIntroSettings(SYSTEM, { ...ON, calendarIds: [dana.calendarId] });
    await booked("14:00");
    const leaver = { actor: asStaff(owner), userId: dana.id };
    expect((await planHandOver(leaver)).bookingCount).toBe(1);

    const heirs = { bookingsTo: "anyone", ticketsTo: null, clientsTo: null, stopsTimers: false };
    expect(await departAfterHandOver(leaver, heirs, (step) => setDisabled(step, true))).toEqual({
      moved: 1,
      stuck: 0,
    });
    expect(await db.introCall.findMany()).toMatchObject([{ calendarId: owner.calendarId }]);
    expect(await mailsAbout("Intro call changed")).toMatchObject([{ to: "a@example.com" }]);
  });

  test("a leaver's call that was not handed over is flagged until an owner gives it to somebody else", async () => {
    const dana = await makeMember("Dana", "consultant");
    await saveIntroSettings(SYSTEM, { ...ON, calendarIds: [dana.calendarId] });
    const { leadId, startsAt } = await booked("14:00");
    const actor = asStaff(owner);
    await setDisabled({ actor, userId: dana.id }, true);
    const flagged = async () => (await db.flag.findMany()).map(({ path }) => path).sort();
    expect(await flagged()).toEqual(["/admin/calendar/event-types", `/admin/leads/${leadId}/call`]);
    expect((await loadAgenda(actor, { day: DAY }, ZONE)).entries).toHaveLength(1);

    expect(await moveAsStaff({ actor, leadId, startsAt })).toMatchObject({
      calendarId: owner.calendarId,
    });
    await saveIntroSettings(actor, ON);
    expect(await flagged()).toEqual([]);
    expect(await mailsAbout("Intro call changed")).toHaveLength(1);
  });
});

test("a caller who becomes a client keeps the time zone that they booked in", async () => {
  await confirmIntroCall(await ask("14:00"));
  const { id: leadId } = await db.lead.findFirstOrThrow();
  const clientId = await convertLead({ actor: SYSTEM, leadId, invite: false });
  expect(await db.user.findMany({ where: { clientId } })).toMatchObject([
    { timeZone: "Europe/Berlin" },
  ]);
});

import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { NOT_ALLOWED } from "~/domain/access/scope";
import { ANY_SERVICE } from "~/domain/catalog/services";
import { setOwnRates } from "~/domain/clients/settings.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { correctSession } from "~/domain/payments/correct-session.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { deletionEffects } from "~/domain/privacy/deletion-effects.server";
import { attention } from "~/domain/reports/attention.server";
import { sessionsOfClient } from "~/domain/reports/sessions/client-list.server";
import { listProjects } from "~/domain/reports/work/projects.server";
import { timesheetOf } from "~/domain/reports/work/timesheet.server";
import { unbilledEntries, unbilledFor } from "~/domain/reports/work/unbilled-list.server";
import { createAfterwardsSession, logWork } from "~/domain/sessions/add.server";
import { deleteSession } from "~/domain/sessions/delete.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { deleteLot } from "~/domain/sessions/void-lot.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { statementPage } from "~/domain/statements/lines.server";
import { parsePeriod } from "~/domain/statements/period.server";
import { describeWork } from "~/domain/statements/statement";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { removeWork } from "~/domain/work/correct.server";
import { dateOldWork } from "~/domain/work/date-old-work.server";
import type { SavedWork } from "~/domain/work/enter.server";
import { findEntry } from "~/domain/work/entry.server";
import { createProject } from "~/domain/work/projects.server";
import { coverUnbilled, previewSettlement, writeOffUnbilled } from "~/domain/work/settle.server";
import { unbilledOf } from "~/domain/work/unbilled.server";
import { now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import {
  buy,
  makeAdmin,
  makeClient,
  makeColleague,
  setRates,
} from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { mergeInto } from "../support/merging";
import { balanceOf, book, elapse } from "../support/sessions";
import { change, settle, work } from "../support/work";

let owner: User;
let client: User;

beforeEach(async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  [owner, client] = [await makeAdmin(), await makeClient()];
  onTestFinished(async () => expect(await checkIntegrity()).toEqual([]));
});

const service = "web-development";

function grant(minutes: number, expiresOn: string | null = null, more = {}) {
  return grantHours({
    actor: SYSTEM,
    client: client.id,
    service,
    minutes,
    expiresOn,
    reason: null,
    ...more,
  });
}

const usedOf = async (id: string) =>
  (await db.lot.findUniqueOrThrow({ where: { id } })).usedMinutes;

async function goTo(date: string) {
  setClock(`${date}T15:00:00Z`);
  await expireDueLots();
}

async function statement(of = client) {
  const query = {
    actor: asPerson(of),
    clientId: of.clientId,
    period: parsePeriod({ from: "", to: "" }, "America/New_York"),
  };
  return (await statementPage(query, 1)).rows.toReversed();
}

test("case 19: 6:30 of work against 5 hours leaves 90 minutes unbilled, worth $225.00", async () => {
  await buy(client, "package-starter");
  const { accounted } = await work(owner, client, { minutes: 390 });

  expect(accounted).toMatchObject({ covered: 300, unbilled: 90 });
  expect(await unbilledOf(db, client.id)).toEqual({
    minutes: 90,
    worthCents: 22_500,
    since: "2027-03-12",
  });
  expect(await balanceOf(client)).toMatchObject({ availableMinutes: 0, usedMinutes: 300 });
  expect((await attention(asStaff(owner))).clientsWithUnbilledWork).toBe(1);
});

describe("which hours cover work", () => {
  test("those of its day come back just as far as needed, before today's", async () => {
    const expired = await grant(120, "2027-03-13");
    await goTo("2027-03-15");
    const fresh = await grant(600);

    await work(owner, client, { date: "2027-03-13", minutes: 45 });
    expect([await usedOf(expired), await usedOf(fresh)]).toEqual([45, 0]);
    expect(await balanceOf(client)).toMatchObject({ availableMinutes: 600, expiredMinutes: 75 });

    await work(owner, client, { date: "2027-03-14", minutes: 30 });
    await work(owner, client, { date: "2027-03-12", minutes: 100 });
    expect([await usedOf(expired), await usedOf(fresh)]).toEqual([120, 55]);
  });

  test("reserved, frozen and test minutes are never taken", async () => {
    await grant(60);
    await book(client, 45);
    await db.lot.update({ where: { id: await grant(60) }, data: { frozenAt: now() } });
    await buy(client, "hours-1", { testMode: true });
    expect((await work(owner, client)).accounted).toMatchObject({ covered: 15, unbilled: 45 });
  });

  test("a retainer's hours cover nothing from before their period", async () => {
    await db.lot.update({ where: { id: await grant(120) }, data: { validFromOn: "2027-03-10" } });
    expect((await work(owner, client, { date: "2027-03-09" })).accounted.unbilled).toBe(60);
    expect((await work(owner, client, { date: "2027-03-10" })).accounted.covered).toBe(60);
  });
});

test("unbilled work keeps the client's rate of its own day", async () => {
  const setOwnRate = (cents: number) =>
    setOwnRates({ actor: SYSTEM, clientId: client.id, rates: { [service]: cents } });
  const rateOf = async (date: string) =>
    (
      await db.uncoveredWork.findFirstOrThrow({
        where: { sessionId: (await work(owner, client, { date })).id },
      })
    ).rateCents;

  await setRates({ [service]: 16_000 });
  expect(await rateOf("2027-03-01")).toBe(16_000);
  await goTo("2027-03-14");
  await setRates({ [service]: 18_000 });
  await goTo("2027-03-16");
  await setOwnRate(10_000);

  expect([
    await rateOf("2027-03-13"),
    await rateOf("2027-03-15"),
    await rateOf("2027-03-16"),
  ]).toEqual([16_000, 18_000, 10_000]);
});

describe("correcting", () => {
  test("shortening takes from the unbilled part first, and the statement still adds up", async () => {
    await grant(120);
    const { id } = await work(owner, client, { minutes: 180, date: "2027-03-11", note: "Audit" });
    expect((await change(asStaff(owner), id, { minutes: 150 })).accounted).toMatchObject({
      covered: 120,
      unbilled: 30,
    });
    expect((await change(asStaff(owner), id, { minutes: 100 })).accounted).toMatchObject({
      covered: 100,
      unbilled: 0,
    });

    const lines = await statement();
    expect(lines.map(({ minutes, balance }) => [minutes, balance])).toEqual([
      [120, 120],
      [-120, 0],
      [20, 20],
    ]);
    expect(describeWork(lines[1]!)).toBe("Worked on Mar 11, 2027 by Test Admin");
  });

  test("not charged gives the hours back, and taking it off draws them again", async () => {
    const lot = await grant(120);
    const { id } = await work(owner, client);
    expect((await change(SYSTEM, id, { isNotCharged: true })).accounted).toMatchObject({
      covered: 0,
      notCharged: 60,
    });
    expect(await usedOf(lot)).toBe(0);
    expect((await change(SYSTEM, id, { isNotCharged: false })).accounted).toMatchObject({
      covered: 60,
      notCharged: 0,
    });
  });

  test("a new note moves no minutes, even with new hours at hand", async () => {
    const { id } = await work(owner, client);
    await grant(120);
    expect((await change(SYSTEM, id, { note: "Better" })).accounted.unbilled).toBe(60);
  });

  test("another day draws on that day's hours", async () => {
    const expired = await grant(60, "2027-03-12");
    await goTo("2027-03-15");
    const fresh = await grant(60);
    const { id } = await work(owner, client);
    await change(SYSTEM, id, { date: "2027-03-12" });
    expect([await usedOf(expired), await usedOf(fresh)]).toEqual([60, 0]);
  });

  test("another day never makes the client pay twice, nor mails the low balance again", async () => {
    const voided = await grant(600);
    const first = await work(owner, client, { minutes: 120 });
    await deleteLot({ actor: SYSTEM, lotId: voided });
    expect((await change(SYSTEM, first.id, { date: "2027-03-11" })).accounted).toMatchObject({
      covered: 120,
      unbilled: 0,
    });

    await grant(150);
    const second = await work(owner, client, { minutes: 120 });
    await change(SYSTEM, second.id, { date: "2027-03-11" });
    expect(await db.mail.count({ where: { subject: { contains: "running low" } } })).toBe(1);
  });

  test("more time on an entry that was written off is charged", async () => {
    const { id } = await work(owner, client);
    await settle(writeOffUnbilled, client);
    expect((await change(SYSTEM, id, { minutes: 240 })).accounted).toMatchObject({
      notCharged: 60,
      unbilled: 180,
    });
  });

  test("moving to another client returns the hours, and leaves the first no word of the work", async () => {
    const other = await makeClient();
    await grant(120);
    const { id } = await work(owner, client, { note: "The other's secret" });
    const moved = await change(SYSTEM, id, { client: other.email });

    expect(moved.accounted.unbilled).toBe(60);
    expect(await balanceOf(client)).toMatchObject({ availableMinutes: 120 });
    expect(
      JSON.stringify([await statement(), await sessionsOfClient(asPerson(client), client.id, 1)]),
    ).not.toContain("secret");
    expect((await unbilledEntries(asPerson(other), other.id, 1)).rows).toMatchObject([
      { note: "The other's secret" },
    ]);
  });

  test("the older dialog refuses work that hours cover only in part", async () => {
    const { id: sessionId } = await work(owner, client);
    await expect(
      correctSession({ actor: SYSTEM, sessionId, seenMinutes: 60, usedMinutes: 30, note: null }),
    ).rejects.toThrow("correct it under Time");
  });
});

describe("refusals", () => {
  test("a future day, by the later of the agency's clock and the worker's", async () => {
    await expect(work(owner, client, { date: "2027-03-13" })).rejects.toThrow(
      "Mar 13, 2027 is in the future",
    );
    await work(await makeAdmin({ timeZone: "Asia/Tokyo" }), client, { date: "2027-03-13" });
  });

  test("more than 24 hours in one person's day", async () => {
    await work(owner, client, { minutes: 1400 });
    const { id } = await work(owner, client, { minutes: 40 });
    await expect(work(owner, client, { minutes: 1 })).rejects.toThrow("already holds 24h 0m");
    await expect(change(SYSTEM, id, { minutes: 41 })).rejects.toThrow("would make 24h 1m");
    await work(await makeAdmin(), client);
  });

  test("a closed period takes no work, and gives none up", async () => {
    const [early, late] = [
      await work(owner, client, { date: "2027-02-28" }),
      await work(owner, client),
    ];
    await expect(closeBooksThrough(SYSTEM, "2027-03-12")).rejects.toThrow("only up to yesterday");
    await closeBooksThrough(SYSTEM, "2027-02-28");

    const closed = "closed through Feb 28, 2027";
    await expect(work(owner, client, { date: "2027-02-28" })).rejects.toThrow(closed);
    await expect(change(SYSTEM, early.id, { date: "2027-03-01" })).rejects.toThrow(closed);
    await expect(change(SYSTEM, late.id, { date: "2027-02-01" })).rejects.toThrow(closed);
    await expect(removeWork({ actor: SYSTEM, entryId: early.id })).rejects.toThrow(closed);
    await expect(deleteSession({ actor: SYSTEM, sessionId: early.id })).rejects.toThrow(closed);
  });

  test("a consultant changes only their own time, and an owner anybody's", async () => {
    const consultant = await makeAdmin({ staffRole: "consultant" });
    const { id } = await work(owner, client);
    await expect(change(asStaff(consultant), id, { minutes: 5 })).rejects.toThrow(
      "somebody else's time",
    );
    await expect(work(consultant, client, { staffId: owner.id })).rejects.toThrow(
      "somebody else's time",
    );
    await expect(
      timesheetOf(asStaff(consultant), { staff: owner.id, date: "2027-03-12" }),
    ).rejects.toThrow(NOT_ALLOWED);

    const theirs = await work(owner, client, { staffId: consultant.id });
    expect((await change(asStaff(consultant), theirs.id, { minutes: 5 })).minutes).toBe(5);
  });
});

describe("unbilled work", () => {
  test("is covered from new hours, the oldest first, and the rest is written off", async () => {
    const [newer, older] = [
      await work(owner, client),
      await work(owner, client, { date: "2027-03-01" }),
    ];
    await expect(settle(coverUnbilled, client)).rejects.toThrow("no hours that can cover");
    await grant(90, null, { service: ANY_SERVICE });
    expect(await previewSettlement({ actor: SYSTEM, clientId: client.id })).toMatchObject({
      minutes: 120,
      coverableMinutes: 90,
    });

    expect(await settle(coverUnbilled, client)).toBe(90);
    await settle(writeOffUnbilled, client);
    const accountOfEntry = async ({ id }: SavedWork) =>
      (await findEntry(db, { actor: SYSTEM, entryId: id })).accounted;
    expect(await accountOfEntry(older)).toMatchObject({ covered: 60 });
    expect(await accountOfEntry(newer)).toMatchObject({ covered: 30, unbilled: 0, notCharged: 30 });
    expect((await change(SYSTEM, newer.id, { minutes: 80 })).accounted).toMatchObject({
      covered: 30,
      notCharged: 30,
      unbilled: 20,
    });
  });

  test("is not written off beyond what the page showed", async () => {
    await work(owner, client);
    await work(owner, client);
    await expect(
      writeOffUnbilled({ actor: SYSTEM, clientId: client.id, seenMinutes: 60 }),
    ).rejects.toThrow("changed to 2h 0m");
  });

  test("shows a member and a consultant no value, and another client nothing", async () => {
    await work(owner, client);
    const viewers = [
      asPerson(await makeColleague(client, "member")),
      asStaff(await makeAdmin({ staffRole: "consultant" })),
    ];
    for (const actor of viewers) {
      expect(await unbilledFor(actor, client.id)).toMatchObject({ minutes: 60, worthCents: null });
      expect((await unbilledEntries(actor, client.id, 1)).rows[0]!.worthCents).toBeNull();
    }
    await expect(unbilledEntries(asPerson(await makeClient()), client.id, 1)).rejects.toThrow(
      "not found",
    );
  });

  test("a pay-afterwards session can be left so, at its own price and with no bill", async () => {
    const step = {
      actor: asStaff(owner),
      sessionId: await createAfterwardsSession({
        actor: SYSTEM,
        client: client.id,
        service,
        minutes: 60,
        priceCents: 12_000,
      }),
    };
    await startTimer(step);
    elapse(30);
    await stopTimer({ ...step, leavesUnbilled: true });
    expect(await db.order.count()).toBe(0);
    expect(await unbilledOf(db, client.id)).toMatchObject({ minutes: 30, worthCents: 6000 });
    await change(SYSTEM, step.sessionId, { date: "2027-03-11", service: "crm-solutions" });
    expect((await unbilledOf(db, client.id)).worthCents).toBe(6000);
  });

  test("is written off when its client is closed, which the question says first", async () => {
    await work(owner, client);
    expect(await deletionEffects(asStaff(owner), client.id)).toMatchObject({
      unbilled: { worthCents: 15_000 },
    });
    await deleteUser({ actor: asStaff(owner), userId: client.id });
    expect((await unbilledOf(db, client.id)).minutes).toBe(0);
  });
});

describe("projects", () => {
  const addProject = (name: string, budgetMinutes: number | null, of = client) =>
    createProject({ actor: SYSTEM, client: of.id, name, budgetMinutes });
  const warnings = async () =>
    (
      await db.mail.findMany({
        where: { recipient: client.email, subject: { contains: "budget" } },
        orderBy: { id: "asc" },
      })
    ).map(({ subject }) => subject);

  test("warn once at 80% and once at 100%", async () => {
    const projectId = await addProject("Relaunch", 100);
    for (const minutes of [79, 1, 10, 10, 30]) await work(owner, client, { projectId, minutes });
    expect(await warnings()).toEqual([
      "Relaunch has used 80% of its budget",
      "Relaunch has used all of its budget",
    ]);
    expect((await listProjects(asPerson(client), { page: 1 })).rows).toMatchObject([
      { usedMinutes: 130 },
    ]);
    expect((await listProjects(asPerson(await makeClient()), { page: 1 })).rows).toEqual([]);
  });

  test("take only their own client's work, under one name each", async () => {
    const projectId = await addProject("Café", null);
    await expect(addProject("cafe", null)).rejects.toThrow("already has a project named Café");
    await expect(work(owner, await makeClient(), { projectId })).rejects.toThrow(
      "one of this client's projects",
    );
  });

  test("of one name become one when their clients are merged", async () => {
    const other = await makeClient();
    await work(owner, client, { projectId: await addProject("Relaunch", 600) });
    await work(owner, other, { projectId: await addProject("relaunch", 300, other) });
    await mergeInto(other.id, client.id);
    expect((await listProjects(SYSTEM, { page: 1 })).rows).toMatchObject([
      { name: "Relaunch", usedMinutes: 120, budgetMinutes: 900 },
    ]);
    expect((await unbilledOf(db, client.id)).minutes).toBe(120);
  });
});

test("work from before there were work dates gets the business day on which it finished", async () => {
  await grant(120);
  for (const at of ["2027-03-13T04:59:00Z", "2027-03-13T05:00:00Z"]) {
    setClock(at);
    await logWork({ actor: SYSTEM, client: client.id, service, minutes: 5, note: "Old" });
  }
  await db.consultingSession.updateMany({ data: { workedOn: null } });
  await dateOldWork();
  const sessions = await db.consultingSession.findMany({ orderBy: { finishedAt: "asc" } });
  expect(sessions.map(({ workedOn }) => workedOn)).toEqual(["2027-03-12", "2027-03-13"]);
});

test("the check finds minutes that are worked and not accounted for", async () => {
  await work(owner, client);
  await db.uncoveredWork.updateMany({ data: { minutes: 59 } });
  expect(await checkIntegrity()).toEqual([
    expect.stringContaining("should have 0 minutes reserved and 1 used"),
  ]);
  await db.uncoveredWork.updateMany({ data: { minutes: 60 } });
});

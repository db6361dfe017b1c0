import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { staffChanged } from "~/domain/accounts/staff-changed.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { sessionsOfClient } from "~/domain/reports/sessions/client-list.server";
import { timerToSave } from "~/domain/reports/work/entry-form.server";
import { timeOnTicket } from "~/domain/reports/work/ticket-time.server";
import { deskTimersOf } from "~/domain/reports/work/timers.server";
import { gridOf } from "~/domain/reports/work/week.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { saveDeskTimer, startDeskTimer, stopDeskTimer } from "~/domain/work/desk-timers.server";
import { cellName } from "~/domain/work/grid";
import { saveWeek } from "~/domain/work/grid.server";
import { lengthField } from "~/domain/work/length";
import { createProject, updateProject } from "~/domain/work/projects.server";
import { fromNow, HOUR_MS, MINUTE_MS, setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import { buy, configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { balanceOf, elapse } from "../support/sessions";
import { makeTicket } from "../support/tickets";
import { entry, work } from "../support/work";

let owner: User;
let client: User;

beforeEach(async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  [owner, client] = [await makeAdmin(), await makeClient()];
  onTestFinished(async () => expect(await checkIntegrity()).toEqual([]));
});

const service = "web-development";

test.each([
  ["1:30", 90],
  ["1.5", 90],
  ["1,5", 90],
  ["90m", 90],
  ["1h 30m", 90],
  ["1h30", 90],
  [" 2 ", 120],
  [":45", 45],
  [".25", 15],
  ["0.33", 20],
  ["１：３０", 90],
  ["24", 1440],
])("%s is read as %i minutes", (typed, minutes) =>
  expect(lengthField("Duration").parse(typed)).toBe(minutes),
);

test.each([
  ["90", "for minutes, write 90m"],
  ["25:00", "at most 24 hours"],
  ["0", "at least one minute"],
  ["-1", "a length of time"],
  ["1,200", "thousands or a decimal"],
  ["", "is required"],
])("%s is refused with its cause", (typed, cause) =>
  expect(lengthField("Duration").safeParse(typed).error?.issues[0]?.message).toContain(cause),
);

describe("a desk timer", () => {
  const start = (origin = {}) => startDeskTimer({ actor: asStaff(owner), ...origin });
  const running = async () => ({
    actor: asStaff(owner),
    timerId: (await db.deskTimer.findFirstOrThrow({ where: { stoppedAt: null } })).id,
  });

  test("reserves nothing, shows the client nothing, and is saved rounded up on its first day", async () => {
    await buy(client, "hours-2");
    await configure("work", { roundingMinutes: 15 });
    setClock("2027-03-13T04:50:00Z");
    await start({ clientId: client.id });
    elapse(15, 1);
    expect(await balanceOf(client)).toMatchObject({ availableMinutes: 120, reservedMinutes: 0 });
    expect((await sessionsOfClient(asPerson(client), client.id, 1)).stats.total).toBe(0);

    const step = await running();
    expect(await stopDeskTimer(step)).toMatchObject({
      saved: { minutes: 30, date: "2027-03-12", accounted: { covered: 30 } },
    });
    await expect(stopDeskTimer(step)).rejects.toThrow("already been saved");
  });

  test("is stopped by the next, which goes on with an entry as it was", async () => {
    const ticketId = await makeTicket(client);
    const { id: entryId } = await work(owner, client, {
      note: "Audit",
      isNotCharged: true,
      ticketId,
    });
    await start({ entryId });
    elapse(10);
    expect(await start()).toMatchObject({ saved: { minutes: 10, accounted: { notCharged: 10 } } });
    expect(await db.consultingSession.count({ where: { note: "Audit" } })).toBe(2);
    expect((await timeOnTicket(asPerson(client), ticketId)).minutes).toBe(70);
  });

  test("that has no client keeps its time until it gets one", async () => {
    await start();
    const step = await running();
    elapse(20);
    expect(await start()).toEqual({ waiting: "Choose a client to save it." });
    elapse(60);
    expect(await timerToSave(step)).toMatchObject({ minutes: 20, isRunning: false });
    await expect(
      saveDeskTimer({ ...step, ...entry({ date: "2027-04-01" }), client: client.id }),
    ).rejects.toThrow("in the future");
    await saveDeskTimer({ ...step, ...entry({ minutes: 20 }), client: client.id });
    expect(await db.deskTimer.count()).toBe(1);
  });

  test("stays real if test mode begins while it runs", async () => {
    await buy(client, "hours-2");
    await start({ clientId: client.id });
    await configure("testMode", { endsAt: fromNow(HOUR_MS).toISOString() });
    expect(await stopDeskTimer(await running())).toMatchObject({
      saved: { isTest: false, accounted: { covered: 1 } },
    });
  });

  test("stops when its owner leaves, and falls to the owners", async () => {
    const consultant = await makeAdmin({ staffRole: "consultant" });
    await startDeskTimer({ actor: asStaff(consultant) });
    elapse(20);
    await transact(async (tx) => {
      await tx.user.update({ where: { id: consultant.id }, data: { staffRole: null } });
      await staffChanged(tx, consultant.id);
    });
    elapse(600);
    expect(await deskTimersOf(asStaff(owner), owner.id)).toMatchObject([
      { isRunning: false, elapsedMs: 20 * MINUTE_MS },
    ]);
  });

  test("asks for the true length past 10 hours", async () => {
    await buy(client, "hours-2");
    await start({ clientId: client.id });
    elapse(600, 1);
    const step = await running();
    expect(await stopDeskTimer(step)).toEqual({
      waiting: expect.stringContaining("more than 10 hours"),
    });
    expect((await timerToSave(step)).minutes).toBeNull();
    expect(await db.consultingSession.count()).toBe(0);
  });

  test("is another consultant's to leave alone, and holds up closing its client", async () => {
    await start({ clientId: client.id });
    const actor = asStaff(await makeAdmin({ staffRole: "consultant" }));
    await expect(stopDeskTimer({ ...(await running()), actor })).rejects.toThrow(
      "somebody else's time",
    );
    await expect(deleteUser({ actor: asStaff(owner), userId: client.id })).rejects.toThrow(
      "Stop this client's timer",
    );
  });
});

describe("the week grid", () => {
  const row = () => ({ clientId: client.id, projectId: null, service });
  const save = (cells: [date: string, minutes: number][], more = {}) =>
    saveWeek({
      actor: asStaff(owner),
      date: "2027-03-12",
      cells: cells.map(([date, minutes]) => ({ ...row(), date, minutes })),
      ...more,
    });
  const shown = async () =>
    (await gridOf(asStaff(owner), owner.id, "2027-03-12")).map(({ cells }) =>
      cells.map(({ minutes }) => minutes),
    );

  test("adds, changes and empties cells, and keeps a changed entry's note", async () => {
    await work(owner, client, { date: "2027-03-08", note: "Audit" });
    await work(owner, client, { date: "2027-03-09" });
    await save([
      ["2027-03-08", 90],
      ["2027-03-09", 0],
      ["2027-03-10", 30],
    ]);
    expect(await shown()).toEqual([[0, 90, 0, 30, 0, 0, 0]]);
    expect(await db.consultingSession.count({ where: { note: "Audit", usedMinutes: 90 } })).toBe(1);
  });

  test("moves time within an exact balance without leaving any unbilled", async () => {
    await buy(client, "hours-1");
    await work(owner, client);
    expect(
      await save([
        ["2027-03-08", 60],
        ["2027-03-12", 0],
      ]),
    ).toMatchObject({ unbilledMinutes: 0 });
  });

  test("saves nothing when one cell is refused, and names that cell", async () => {
    await expect(
      save([
        ["2027-03-08", 60],
        ["2027-03-13", 60],
      ]),
    ).rejects.toMatchObject({ field: cellName(row(), "2027-03-13") });
    expect(await shown()).toEqual([]);
  });

  test("does not guess which of a cell's entries is meant", async () => {
    await work(owner, client);
    await work(owner, client);
    await expect(save([["2027-03-12", 30]])).rejects.toThrow("several entries");
  });

  test("copies last week's rows once and empty, without archived projects", async () => {
    const projectId = await createProject({
      actor: SYSTEM,
      client: client.id,
      name: "Old",
      budgetMinutes: null,
    });
    await work(owner, client, { date: "2027-03-02", projectId });
    await work(owner, client, { date: "2027-03-02" });
    await updateProject({
      actor: SYSTEM,
      projectId,
      name: "Old",
      budgetMinutes: null,
      isArchived: true,
    });

    expect((await save([], { copiesLastWeek: true })).copiedRows).toBe(1);
    expect((await save([], { copiesLastWeek: true })).copiedRows).toBe(0);
    expect(await shown()).toEqual([[0, 0, 0, 0, 0, 0, 0]]);
    await save([], { removedRow: row() });
    expect(await shown()).toEqual([]);
  });
});

import fs from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test, vi } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { grantHours } from "~/domain/ledger/grant.server";
import { sessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import { findBooking } from "~/domain/scheduling/access.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startExport } from "~/domain/transfer/export/export.server";
import { importHistory } from "~/domain/transfer/history/apply.server";
import type { MatchedHistory } from "~/domain/transfer/history/drafts.server";
import { type Matches, NOT_ON_STAFF } from "~/domain/transfer/history/matches";
import { chosenMatches, guessMatches } from "~/domain/transfer/history/matching.server";
import { previewHistory } from "~/domain/transfer/history/preview.server";
import { readHistoryFile } from "~/domain/transfer/history/read.server";
import { DraftStore } from "~/domain/transfer/import/draft-store.server";
import { addWork } from "~/domain/work/enter.server";
import { setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { mergeInto } from "../support/merging";
import { rowsXml, workbookFiles, zip } from "../support/workbook";

const WEB = "web-development";
const HEADER = "Date,Client,Project,Task,Notes,Hours,First Name,Last Name\n";

const row = (date: string, hours: string, note = "") =>
  `${date},Example Co,Website,Design,${note},${hours},Test,Admin\n`;
const fixture = (tool: string) => fs.readFileSync(`tests/fixtures/import/${tool}-time.csv`);

async function agency() {
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  const owner = await makeAdmin({ email: "owner@example.com" });
  const second = await makeAdmin({
    firstName: "Second",
    lastName: "Staff",
    staffRole: "consultant",
  });
  const client = await makeClient({ company: "Example Co." });
  const cafe = await makeClient({ billingName: "Example Cafe LLC" });
  return { owner, second, client, cafe };
}

/** With the guessed matches, and Web Development for the tasks that have none. */
async function read(
  content: string | Buffer,
  more: Partial<Matches> = {},
): Promise<MatchedHistory> {
  const file = await readHistoryFile(Buffer.from(content));
  const matches = { ...(await guessMatches(file)), otherTasks: WEB, ...more };
  return { ...file, matches, isConfirmed: true };
}

const run = (file: MatchedHistory, skipsProblems = false) =>
  importHistory({ actor: SYSTEM, file, skipsProblems });

async function problemsIn(file: MatchedHistory) {
  return (await previewHistory(SYSTEM, file)).problems.rows.map(({ id, problem }) => [id, problem]);
}

async function exportRows(name: string): Promise<Record<string, string>[]> {
  const { chunks } = await startExport({ actor: SYSTEM, name, timeZone: "UTC" });
  return parse(await text(chunks), { columns: true, bom: true });
}

test.each(["harvest", "toggl", "clockify"])(
  "a report from %s is matched and imported once",
  async (tool) => {
    const { owner, second, client, cafe } = await agency();
    expect(await run(await read(fixture(tool)))).toEqual({ rows: 4, minutes: 665, leftOut: 0 });

    const work = await db.consultingSession.findMany({
      include: { project: true },
      orderBy: [{ workedOn: "asc" }, { minutes: "desc" }],
    });
    expect(
      work.map((each) => [
        each.workedOn,
        each.staffId,
        each.clientId,
        each.project?.name,
        each.service,
        each.usedMinutes,
        each.note,
      ]),
    ).toEqual([
      ["2026-03-02", owner.id, client.id, "Website", WEB, 90, "Checkout, second pass"],
      ["2026-03-02", owner.id, client.id, "Website", WEB, 20, "Weekly call"],
      ["2026-03-04", second.id, cafe.id, "Forecast", "ai-integration", 435, "Modèle des ventes"],
      ["2026-03-17", second.id, client.id, "Support", WEB, 120, null],
    ]);
    expect(work[0]).toMatchObject({
      kind: "imported",
      finishedAt: new Date("2026-03-02T17:00:00Z"),
    });
    expect(await db.project.count()).toBe(3);

    expect(await run(await read(fixture(tool)))).toEqual({ rows: 0, minutes: 0, leftOut: 0 });
    expect(await checkIntegrity()).toEqual([]);
  },
);

test("history touches no balance, sends nothing, and is in no list of sessions", async () => {
  const { owner, client } = await agency();
  const hours = { service: WEB, minutes: 60, reason: null, expiresOn: null };
  await grantHours({ actor: SYSTEM, client: client.id, ...hours });
  const counts = () =>
    Promise.all([db.ledgerEntry.count(), db.mail.count(), db.uncoveredWork.count()]);
  const before = await counts();
  await run(await read(HEADER + row("2027-03-12", "3", "Internal remark")));

  expect(await counts()).toEqual(before);
  const { id, finishedAt } = await db.consultingSession.findFirstOrThrow();
  expect(finishedAt).toEqual(new Date("2027-03-12T14:00:00Z"));
  for (const filter of [undefined, "deleted"] as const) {
    const { list } = await sessionsOverview(asStaff(owner), { search: "", filter, page: 1 });
    expect(list.rows).toEqual([]);
  }
  await expect(findBooking(db, asPerson(client), id)).rejects.toMatchObject({ code: "not_found" });
  expect(await exportRows("sessions")).toEqual([]);
});

test("identical rows both count, and an overlapping file adds only what is new", async () => {
  const { client, cafe } = await agency();
  const twice = row("2027-01-04", "1", "Call") + row("2027-01-04", "1", "Call");
  const file = await read(HEADER + row("2027-01-01", "2") + twice);
  expect((await Promise.all([run(file), run(file)])).map(({ rows }) => rows)).toEqual([3, 0]);

  await mergeInto(client.clientId, cafe.clientId);
  const respelled = row("4 Jan 2027", "1:00", "CALL");
  const later = await read(HEADER + row("2027-01-05", "4") + twice + respelled);
  expect(await previewHistory(SYSTEM, later)).toMatchObject({ alreadyHere: 2, minutes: 300 });
  await run(later);
  expect(await db.consultingSession.count({ where: { clientId: cafe.clientId } })).toBe(5);
  expect(await db.project.count()).toBe(1);
});

test("the order of day and month is asked for, unless another date in the file settles it", async () => {
  await agency();
  const doubtful = await read(HEADER + row("03/02/2027", "1"));
  expect(doubtful.matches.dateOrder).toBeNull();
  await expect(chosenMatches(doubtful, { dateOrder: null })).rejects.toMatchObject({
    field: "dateOrder",
  });
  await expect(run(doubtful)).rejects.toThrow("could mean 2027-03-02 or 2027-02-03");

  const settled = await read(HEADER + row("03/02/2027", "1") + row("25/02/2027", "1"));
  expect((await previewHistory(SYSTEM, settled)).period).toEqual(["2027-02-03", "2027-02-25"]);

  const mixed = HEADER + row("03/02/2027", "1") + row("25/02/2027", "1") + row("02/26/2027", "1");
  expect((await read(mixed)).matches.dateOrder).toBeNull();
  expect(await problemsIn(await read(mixed, { dateOrder: "day-first" }))).toEqual([
    [4, 'The date "02/26/2027" is not written day first'],
  ]);
});

test("bad rows are named with their cause, and stop the import unless they are left out", async () => {
  const { owner, client } = await agency();
  await configure("books", { closedThrough: "2026-12-31" });
  const details = { projectId: null, note: null, isNotCharged: true };
  const logged = { client: client.id, service: WEB, date: "2027-02-01", minutes: 600, ...details };
  await addWork({ actor: asStaff(owner), ...logged });
  const rows = [
    row("2027-03-13", "1"),
    row("2026-12-31", "1"),
    row("2027-02-30", "1"),
    row("2027-02-02", "-1"),
    row("2027-02-02", "25"),
    row("2027-02-01", "14:01"),
    row("2027-02-02", "1,5"),
    row("2027-02-02", ""),
    row("2027-02-03", '"1,250"'),
    row("2027-02-03", "0:00:20"),
    "Total,,,,,44,,\n",
  ];
  const file = await read(HEADER + rows.join(""));

  expect(await problemsIn(file)).toEqual([
    [2, "Mar 13, 2027 is in the future"],
    [3, "The books are closed for Dec 31, 2026"],
    [4, 'The date "2027-02-30" cannot be read. Write it like 2027-03-31'],
    [5, 'The length "-1" cannot be read. Write it like 1.5 or 1:30'],
    [6, 'The length "25" is more than 24 hours'],
    [
      7,
      "Test Admin would have more than 24 hours: 24h 1m on Feb 1, 2027, with 10h 0m already here",
    ],
    [8, expect.stringContaining("It has 9 cells, but the header has 8")],
    [9, "It has no length"],
  ]);
  expect(file.remarks).toEqual([
    "Rows skipped as titles, totals or comments: 12.",
    "Rows skipped as breaks, time off or under half a minute: 11.",
  ]);
  await expect(run(file)).rejects.toThrow("Nothing was imported. Row 2");
  expect(await db.project.count()).toBe(0);
  expect(await run(file, true)).toEqual({ rows: 1, minutes: 75, leftOut: 8 });
});

test("rows without a match are left out until they get one", async () => {
  const { client, cafe } = await agency();
  await makeClient({ company: "Example Co" });
  const file = await read(
    `"Description","Duration","Member","Email","Project","Start date"
"Audit","3:00:00","Former Staff","former@example.com","Example Co","2027-01-04"
"Filing","1:00:00","Former Staff","former@example.com","-","2027-01-04"`,
  );
  expect(await run(file)).toEqual({ rows: 0, minutes: 0, leftOut: 2 });

  const fields = { dateOrder: null, otherTasks: WEB, person0: NOT_ON_STAFF };
  const choose = (more: object) => chosenMatches(file, { ...fields, ...more });
  await expect(choose({ client0: "Example Co" })).rejects.toThrow("several clients are known as");
  await expect(choose({ client1: "Nowhere" })).rejects.toMatchObject({ field: "client1" });
  await expect(choose({ person0: client.id })).rejects.toMatchObject({ field: "person0" });
  await expect(choose({ task0: "any" })).rejects.toMatchObject({ field: "task0" });

  const first = { ...file, matches: await choose({ client0: client.email }) };
  expect((await previewHistory(SYSTEM, first)).remarks).toEqual([
    "Left out, with no match: No client (1 row).",
  ]);
  await run(first);
  const both = { ...file, matches: await choose({ client0: cafe.email, client1: "example cafe" }) };
  expect(await run(both)).toEqual({ rows: 1, minutes: 60, leftOut: 0 });
  expect(await db.consultingSession.findMany({ orderBy: { minutes: "asc" } })).toMatchObject([
    { clientId: cafe.id, staffId: null, projectId: null },
    { clientId: client.id, staffId: null },
  ]);
});

test("a client that is merged after the preview gets nothing", async () => {
  const { client, cafe } = await agency();
  const file = await read(HEADER + row("2027-01-04", "1"));
  await mergeInto(client.clientId, cafe.clientId);
  await expect(run(file)).rejects.toThrow("Its client has been merged or closed");
});

test("a workbook, semicolons and a length that a spreadsheet has changed", async () => {
  await agency();
  const cells = [
    ["Start Date", "Client", "User", "Duration (h)", "Duration (decimal)", "Type"],
    ["2027-01-04", "Example Co", "Test Admin", "01:30:00", "1,50", "Regular"],
    ["2027-01-04", "Example Co", "Test Admin", "00:30:00", "0,50", "Break"],
    ["2027-01-05", "Example Co", "Test Admin", "0,0625", "1,50", "Regular"],
  ];
  const workbook = zip(workbookFiles({ Notes: rowsXml([["Kept"]]), Report: rowsXml(cells) }));
  for (const content of [Buffer.from(workbook), cells.map((each) => each.join(";")).join("\r\n")]) {
    const file = await read(content);
    expect(file.entries).toMatchObject([{ minutes: 90 }]);
    expect(await problemsIn(file)).toEqual([[4, 'Its two lengths differ: "0,0625" and "1,50"']]);
  }
});

test.each([
  ["Client,Project,Hours\nExample Co,Website,12\n", "No column is headed Date or Start date"],
  ["Date,Client,Amount\n2027-01-04,Example Co,12\n", "No column is headed Hours or Duration"],
  ["Date,Hours,Hours\n2027-01-04,1,2\n", 'Two columns are headed "Hours"'],
  [HEADER, "no time worked under it"],
  [HEADER + row("2027-01-04", "soon"), "No row can be read. Row 2"],
])("%j is refused whole", async (content, message) => {
  await expect(readHistoryFile(Buffer.from(content))).rejects.toThrow(message);
});

test("other work goes on between the batches of a large import, which resumes if it is stopped", async () => {
  await agency();
  const rows = Array.from({ length: 600 }, (_, index) => row("2027-01-04", "2m", `Step ${index}`));
  const file = await read(HEADER + rows.join(""));
  const stopped = expect(run(file)).rejects.toThrow("The import stopped after");
  while ((await db.consultingSession.count()) === 0) await new Promise(setImmediate);
  await configure("books", { closedThrough: "2027-01-31" });
  await stopped;

  await configure("books", { closedThrough: null });
  await run(file);
  expect(await exportRows("time")).toHaveLength(600);
});

test("the time export accounts for every minute of real work", async () => {
  const { owner, client } = await agency();
  const hours = { service: "any", minutes: 300, reason: null, expiresOn: null };
  await grantHours({ actor: SYSTEM, client: client.id, ...hours });
  const work = { actor: asStaff(owner), client: client.id, service: WEB, projectId: null };
  const day = { date: "2027-03-12", note: "=Build" };
  const { id } = await addWork({ ...work, ...day, minutes: 390, isNotCharged: false });
  await addWork({ ...work, ...day, minutes: 15, isNotCharged: true });
  await run(await read(HEADER + row("2027-01-04", "1")));

  const rows = await exportRows("time");
  expect(Object.keys(rows[0]!).join()).toBe(
    "Date,Client,Staff,Service,Note,Minutes,Covered minutes,Unbilled minutes,Invoiced minutes,Not charged minutes,Imported minutes,Project,Entry ID",
  );
  expect(rows.map((each) => Object.values(each).slice(0, -1).join()).sort()).toEqual([
    "2027-01-04,Test Client,Test Admin,Web Development,,60,0,0,0,0,60,Website",
    "2027-03-12,Test Client,Test Admin,Web Development,'=Build,15,0,0,0,15,0,",
    "2027-03-12,Test Client,Test Admin,Web Development,'=Build,390,300,90,0,0,0,",
  ]);
  expect(rows.map((each) => each["Entry ID"])).toContain(id);
});

test("a double click imports once, and both clicks are told so", async () => {
  await agency();
  const file = await read(
    HEADER + row("2027-01-04", "1") + row("2027-01-05", "1").replace("Website", "WÉBSITE"),
  );
  const click = () =>
    importHistory({ actor: { ...SYSTEM, submissionKey: "one form" }, file, skipsProblems: false });
  const result = { rows: 2, minutes: 120, leftOut: 0 };
  expect(await Promise.all([click(), click()])).toEqual([result, result]);
  expect([await db.consultingSession.count(), await db.project.count()]).toEqual([2, 1]);
});

test("an upload is kept for an hour from its last use", async () => {
  const store = new DraftStore<string>(() => 1);
  const id = await store.keep({ ownerId: SYSTEM.id, fileName: "time.csv" }, async () => "rows");
  const start = performance.now();
  const clock = vi.spyOn(performance, "now");
  onTestFinished(() => clock.mockRestore());
  const found = [];
  for (const minutes of [50, 100, 161]) {
    clock.mockReturnValue(start + minutes * 60_000);
    // The cache reads the clock at most once a millisecond.
    await sleep(5);
    found.push(store.find(SYSTEM, id)?.file);
  }
  expect(found).toEqual(["rows", "rows", undefined]);
});

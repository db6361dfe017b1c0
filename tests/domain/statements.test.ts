import { buffer, text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { balancesOf } from "~/domain/ledger/balance.server";
import { postEntry } from "~/domain/ledger/entries.server";
import { voidLot } from "~/domain/sessions/void-lot.server";
import { statementCsv } from "~/domain/statements/csv.server";
import { statementPage, type StatementQuery } from "~/domain/statements/lines.server";
import { statementPdf } from "~/domain/statements/pdf.server";
import { type Days, parsePeriod, usualPeriods } from "~/domain/statements/period.server";
import { statementOf } from "~/domain/statements/summary.server";
import { setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { spendMinutes } from "../support/history";
import { pdfPages, pdfText } from "../support/pdf";

const ZONE = "America/New_York";

function queryFor(client: User, days: Partial<Days> = {}): StatementQuery {
  return {
    actor: asPerson(client),
    clientId: client.id,
    period: parsePeriod({ from: "", to: "", ...days }, ZONE),
  };
}

async function csvRows(query: StatementQuery): Promise<Record<string, string>[]> {
  return parse(await text(statementCsv(query)), { columns: true, bom: true });
}

test("each service runs its own balance, and reserving time makes no line", async () => {
  await freshDatabase();
  const client = await makeClient();
  await buy(await makeClient(), "hours-4");
  await buy(client, "hours-2");
  await buy(client, "hours-1", { service: "ai-integration" });
  await buy(client, "hours-3", { testMode: true });
  await spendMinutes(client, 11, { reserved: 30, note: "Fixed the search" });
  await buy(client, "minutes-30");

  const { rows } = await statementPage(queryFor(client), 1);
  expect(rows.toReversed()).toMatchObject([
    { service: "web-development", minutes: 120, balance: 120, isTest: false },
    { service: "ai-integration", minutes: 60, balance: 60 },
    { service: "web-development", minutes: 180, balance: 180, isTest: true },
    { activity: "Time used", minutes: -11, balance: 109, workNote: "Fixed the search" },
    { detail: "Purchased 30 Minute Session", minutes: 30, balance: 139, workNote: null },
  ]);
  const [web] = await balancesOf(db, client.id);
  expect(web).toMatchObject({ availableMinutes: 109, reservedMinutes: 30 });

  const oneService = await statementPage({ ...queryFor(client), service: "ai-integration" }, 1);
  expect(oneService.rows).toMatchObject([{ balance: 60 }]);
});

test("a period is whole days in the client's zone, and opens where the last one closed", async () => {
  await freshDatabase();
  const client = await makeClient();
  setClock("2027-03-01T04:59:59.999Z");
  await buy(client, "hours-2");
  setClock("2027-03-01T05:00:00Z");
  await spendMinutes(client, 20);
  const removed = await buy(client, "hours-1");
  setClock("2027-04-01T03:59:59.999Z");
  const lot = await db.lot.findFirstOrThrow({ where: { orderId: removed.id } });
  await transact((tx) => voidLot(tx, { actor: SYSTEM, lotId: lot.id, reason: "A mistake" }));
  setClock("2027-04-01T04:00:00Z");
  await spendMinutes(client, 5);

  const query = queryFor(client, { from: "2027-03-01", to: "2027-03-31" });
  const march = await statementOf(query, 1);
  expect(march.label).toBe("Mar 1, 2027 to Mar 31, 2027");
  expect(march.accounts).toMatchObject([
    { opening: 120, added: 60, used: 20, removed: 60, closing: 100 },
  ]);
  expect(march.lines.rows.map((line) => line.balance)).toEqual([100, 160, 100]);
  expect(await csvRows(query)).toMatchObject([
    { [`Date (${ZONE})`]: "2027-03-01 00:00", Minutes: "-20", "Balance (minutes)": "100" },
    { Minutes: "60", "Balance (minutes)": "160" },
    { [`Date (${ZONE})`]: "2027-03-31 23:59", Minutes: "-60", "Balance (minutes)": "100" },
  ]);

  const quiet = queryFor(client, { from: "2027-05-01" });
  expect(await statementOf(quiet, 1)).toMatchObject({
    isBlank: false,
    accounts: [{ opening: 95, used: 0, closing: 95 }],
  });
  expect(await pdfText(statementPdf(quiet))).toContain("No activity in this period.");
});

test("the balance carries across pages and batches, even within one millisecond", async () => {
  await freshDatabase();
  const client = await makeClient();
  setClock("2027-03-10T15:00:00Z");
  await buy(client, "hours-4");
  await transact(async (tx) => {
    const lot = await tx.lot.findFirstOrThrow();
    for (let step = 1; step <= 110; step++) {
      const entry = { actor: SYSTEM, lot, change: { used: 1 }, reason: `Step ${step}.` };
      await postEntry(tx, { ...entry, kind: "adjust" });
    }
  });
  const query = queryFor(client);
  const expected = Array.from({ length: 111 }, (_, used) => 240 - used);

  const pages = await Promise.all([1, 2, 3, 4, 5].map((page) => statementPage(query, page)));
  const shown = pages.flatMap(({ rows }) => rows.map((line) => line.balance));
  expect(shown.toReversed()).toEqual(expected);
  expect((await csvRows(query)).map((row) => Number(row["Balance (minutes)"]))).toEqual(expected);

  const printed = pdfPages(await buffer(statementPdf(query)));
  expect(printed.length).toBeGreaterThan(1);
  expect(printed.filter((page) => !page.includes("What happened"))).toEqual([]);
  expect(printed.join().match(/Step \d+\./g)).toHaveLength(110);
  expect(printed.at(-1)).toContain("Step 110.\n-0h 1m\n2h 10m");
});

test("a work note stays text in the CSV and the PDF", async () => {
  await freshDatabase();
  const client = await makeClient();
  await buy(client, "hours-1");
  await spendMinutes(client, 10, { note: '=1+1, "Zoë"\n(a) \\ <b>' });

  const [, used] = await csvRows(queryFor(client));
  expect(used?.["Work note"]).toBe('\'=1+1, "Zoë"\n(a) \\ <b>');
  expect(await pdfText(statementPdf(queryFor(client)))).toContain('=1+1, "Zoë"\n(a) \\ <b>');
});

test.each([" 2027-03-05 ", "2027-3-5", "3/5/2027", "03/05/2027", "２０２７-０３-０５"])(
  "%j is March 5",
  (from) => {
    expect(parsePeriod({ from, to: "" }, ZONE)).toMatchObject({
      from: "2027-03-05",
      start: new Date("2027-03-05T05:00:00Z"),
    });
  },
);

test.each([
  [{ from: "2027-02-30", to: "" }, "The From date must be a real day"],
  [{ from: "", to: "soon" }, "The To date must be a real day"],
  [{ from: "", to: "0027-03-05" }, "The To date must be a real day"],
  [{ from: "2027-03-06", to: "2027-03-05" }, "must not be after"],
])("%j is refused", (days, message) => {
  expect(() => parsePeriod(days, ZONE)).toThrow(message);
});

test("the usual periods follow the client's calendar", async () => {
  await freshDatabase();
  setClock("2028-03-01T02:00:00Z");
  expect(usualPeriods(ZONE)).toContainEqual({
    label: "This month",
    from: "2028-02-01",
    to: "2028-02-29",
  });
  expect(usualPeriods("Asia/Tokyo")).toContainEqual({
    label: "Last month",
    from: "2028-02-01",
    to: "2028-02-29",
  });
});

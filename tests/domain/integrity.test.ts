import fs from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { closeDatabase, db, openDatabase } from "~/platform/db/client.server";
import { TRIGGERS } from "~/platform/db/triggers.server";
import { databaseFile } from "~/platform/paths.server";
import { buy, makeClient, order } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";

/** Three paid orders, two of them with a pending session, and one open order. */
async function soundBooks(): Promise<void> {
  await freshDatabase();
  const client = await makeClient();
  for (const product of ["hours-2", "minutes-30", "minutes-30"]) await buy(client, product);
  await order(client, "hours-1");
  expect(await checkIntegrity()).toEqual([]);
}

/** Changes the file as a stray tool might, with its guards out of the way for the moment. */
function tamper(statements: string): void {
  const file = new Database(databaseFile());
  const triggers = file
    .prepare<[], { name: string; sql: string }>(
      "SELECT * FROM sqlite_schema WHERE type = 'trigger'",
    )
    .all();
  file.pragma("foreign_keys = OFF");
  for (const { name } of triggers) file.exec(`DROP TRIGGER "${name}"`);
  file.exec(statements);
  for (const { sql } of triggers) file.exec(sql);
  file.close();
}

const book = (position: "min" | "max", from: string, to: string) => `
  UPDATE ConsultingSession SET status = 'scheduled',
    startsAt = '2027-03-12T${from}:00.000+00:00', endsAt = '2027-03-12T${to}:00.000+00:00'
  WHERE id = (SELECT ${position}(id) FROM ConsultingSession);`;

test.each([
  ["DELETE FROM User", "refers to a missing User"],
  ["UPDATE Lot SET totalMinutes = 150 WHERE totalMinutes = 120", "its entries sum to 120, 0 and 0"],
  ["UPDATE Lot SET usedMinutes = 121 WHERE totalMinutes = 120", "is below zero"],
  ["UPDATE ConsultingSession SET isTest = 1", "test and real minutes"],
  ["UPDATE LedgerEntry SET sessionId = NULL", "reserves minutes for no session"],
  [
    "UPDATE ConsultingSession SET status = 'cancelled'",
    "0 minutes reserved and 0 used, but has 30",
  ],
  ["UPDATE ConsultingSession SET usedMinutes = 5", "30 minutes reserved and 5 used"],
  ["UPDATE ConsultingSession SET status = 'confirmed'", "its timer is missing"],
  ["UPDATE User SET clientRole = 'member'", "has no manager"],
  ["UPDATE OrderLine SET netCents = 1", "its lines and tax come to 1"],
  ["DELETE FROM Payment", "but has 0 paid, 0 refunded, 0 credited and 0 outstanding"],
  ["UPDATE Payment SET amountCents = 1", "but has 1 paid, 0 refunded"],
  ["UPDATE \"Order\" SET status = 'paid'", "should have credited 60 minutes, but credited 0"],
  [
    `INSERT INTO LedgerEntry (lotId, clientId, kind, totalDelta, usedDelta, reservedDelta, actorLabel, reason, createdAt)
     SELECT lotId, clientId, kind, totalDelta, 0, 0, actorLabel, reason, createdAt FROM LedgerEntry WHERE id = 1`,
    "should have credited 120 minutes, but credited 240",
  ],
  ["DELETE FROM BillingDocument WHERE kind = 'receipt'", "has no receipt"],
  [book("min", "14:00", "14:30") + book("max", "14:29", "14:59"), "overlaps an earlier booking"],
  ["DELETE FROM BillingDocument WHERE series = 'INV' AND number = 2", "holds 3 document(s)"],
  ["UPDATE BillingDocument SET number = 9 WHERE series = 'R' AND number = 2", "up to number 9"],
  ["DELETE FROM DocumentCounter", "Series R has reached number 0"],
  ["UPDATE Tally SET amount = 1 WHERE figure = 'revenue'", 'sum "revenue" differs from a recount'],
  ["DELETE FROM Tally WHERE figure = 'lotClients'", 'sum "lotClients" differs from a recount'],
  ["DELETE FROM RevenueShare", "adds to the all-time sums differs from its records"],
  ["UPDATE LotShare SET lapsesAt = '2027'", "adds to the all-time sums differs from its records"],
])("the check finds damage %#: %s", async (damage, finding) => {
  await soundBooks();
  tamper(damage);
  expect(await checkIntegrity()).toContainEqual(expect.stringContaining(finding));
});

test("back-to-back bookings, and numbers that a restore skipped, are sound", async () => {
  await soundBooks();
  await db.$executeRawUnsafe(book("min", "14:00", "14:30"));
  await db.$executeRawUnsafe(book("max", "14:30", "15:00"));
  await db.documentCounter.update({ where: { series: "R" }, data: { lastNumber: 10 } });
  expect(await checkIntegrity()).toHaveLength(1);

  await db.auditEvent.create({
    data: {
      action: "numbers.skipped",
      subjectId: "R",
      before: { lastNumber: 3 },
      after: { lastNumber: 10 },
      actorLabel: "Command line",
      summary: "Skipped numbers",
      createdAt: new Date(),
    },
  });
  await buy(await makeClient(), "hours-1");
  expect(await checkIntegrity()).toEqual([]);
});

test("the check finds a missing trigger, and a damaged file", async () => {
  await soundBooks();
  await db.$executeRaw`DROP TRIGGER ledger_never_shrinks`;
  expect(await checkIntegrity()).toEqual(["The trigger ledger_never_shrinks is missing."]);

  const [root] = await db.$queryRaw<{ start: bigint }[]>`
    SELECT (rootpage - 1) * page_size AS start FROM sqlite_schema, pragma_page_size
    WHERE name = 'LedgerEntry'`;
  await closeDatabase();
  const start = Number(root!.start);
  const file = databaseFile();
  fs.writeFileSync(file, fs.readFileSync(file).fill(0xff, start, start + 512));
  await openDatabase(file);
  expect(await checkIntegrity()).toContainEqual(expect.stringContaining("file is damaged"));
});

test("the check finds any trigger that is missing or has been altered", async () => {
  await freshDatabase();
  const file = new Database(databaseFile());
  const names = file
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'trigger'")
    .pluck()
    .all();
  for (const name of names) file.exec(`DROP TRIGGER ${name}`);
  file.exec("CREATE TRIGGER ledger_never_shrinks BEFORE DELETE ON LedgerEntry BEGIN SELECT 1; END");
  file.close();

  expect(names).toEqual([...TRIGGERS.keys()]);
  const fault = (name: string) =>
    name === "ledger_never_shrinks" ? "has been altered" : "is missing";
  // The check names the first twenty breaches of a rule.
  expect(await checkIntegrity()).toEqual(
    names.slice(0, 20).map((name) => `The trigger ${name} ${fault(name)}.`),
  );
});

import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { storedDate } from "~/internals/prisma/stored-date";
import { db, openDatabase, transact, type Tx } from "~/platform/db/client.server";
import { isDiskFault } from "~/platform/faults.server";
import { databaseFile } from "~/platform/paths.server";
import { freshDatabase } from "../support/domain";

function write(to: Tx, key: string, updatedAt = new Date()) {
  return to.setting.create({ data: { key, value: {}, updatedAt } });
}

test("the adapter runs its queries on the better-sqlite3 connection in `client`", async () => {
  await freshDatabase();
  expect(await db.$queryRaw`SELECT fold_text('Zoë') AS folded`).toEqual([{ folded: "ZOE" }]);
});

test("the adapter prepares through `client`, and calls only what a kept statement offers", async () => {
  await freshDatabase();
  await write(db, "first");
  await write(db, "second");
  const prepare = vi.spyOn(Database.prototype, "prepare");
  onTestFinished(() => prepare.mockRestore());
  // The cache holds the method that it found, so it must be made after the spy.
  await openDatabase(databaseFile());

  for (const key of ["first", "second"]) {
    expect(await db.setting.findMany({ where: { key } })).toMatchObject([{ key }]);
    expect(await db.setting.deleteMany({ where: { key } })).toEqual({ count: 1 });
  }
  const compiled = prepare.mock.calls.map(([sql]) => sql).filter((sql) => sql.includes("Setting"));
  expect(compiled.map((sql) => sql.split(" ")[0])).toEqual(["SELECT", "DELETE"]);
});

test("the SQL of `contains` is recognised, among other parameters and in a transaction", async () => {
  await freshDatabase();
  for (const key of ["Zoë one", "Zoë two", "Chloë one"]) await write(db, key);
  const where = { AND: [{ key: { not: "Zoë two" } }, { key: { contains: "zoe" } }] };
  const find = (from: Tx) => from.setting.findMany({ where, select: { key: true }, take: 5 });

  expect(await find(db)).toEqual([{ key: "Zoë one" }]);
  expect(await transact(find)).toEqual([{ key: "Zoë one" }]);
});

test("a transaction holds the write lock before its first query, and no longer than itself", async () => {
  await freshDatabase();
  const other = new Database(databaseFile(), { timeout: 0 });
  onTestFinished(() => void other.close());
  const takeLock = () => other.exec("BEGIN IMMEDIATE; COMMIT");

  await transact(async () => expect(takeLock).toThrow("database is locked"));
  expect(takeLock).not.toThrow();
});

test("Prisma reports a COMMIT that fails to the adapter, which ends the transaction", async () => {
  await freshDatabase();
  await db.$executeRaw`CREATE TABLE late (
    id INTEGER PRIMARY KEY, parent REFERENCES late DEFERRABLE INITIALLY DEFERRED)`;
  const failing = transact((tx) => tx.$executeRaw`INSERT INTO late VALUES (1, 2)`);

  await expect(failing).rejects.toThrow(/foreign ?key/i);
  expect(await transact((tx) => tx.$queryRaw`SELECT id FROM late`)).toEqual([]);
});

test("a date is stored as `storedDate` spells it", async () => {
  await freshDatabase();
  const date = new Date("2027-03-01T06:06:42.000Z");
  await write(db, "dated", date);
  const stored =
    await db.$queryRaw`SELECT '' || updatedAt AS text FROM Setting WHERE key = 'dated'`;
  expect(stored).toEqual([{ text: storedDate(date) }]);
});

test("Prisma passes on SQLite's words for a full disk", async () => {
  await freshDatabase();
  await db.$queryRaw`PRAGMA max_page_count = 1`;
  const failure = await write(db, "x".repeat(2_000_000)).catch((error: unknown) => error);
  expect(isDiskFault(failure)).toBe(true);
});

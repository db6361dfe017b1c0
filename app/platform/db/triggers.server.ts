/**
 * Every trigger that the database has. The migrator drops them before migrations and makes them
 * again after, so a change here reaches a database with its next migration.
 */
import type Database from "better-sqlite3";
import { CHANGE_TRIGGERS } from "./change-triggers";
import { JOURNAL_TRIGGERS } from "./journal-triggers";
import { SEARCH_INDEXES, type SearchIndex } from "./search-indexes";
import { SHARE_TRIGGERS } from "./shares";
import { TALLY_TRIGGERS } from "./tallies";

/** Rules that the models cannot express. */
const GUARDS: Record<string, string> = {
  ledger_moves_lot: `
    AFTER INSERT ON "LedgerEntry"
    BEGIN
      UPDATE "Lot" SET
        "totalMinutes" = "totalMinutes" + NEW."totalDelta",
        "usedMinutes" = "usedMinutes" + NEW."usedDelta",
        "reservedMinutes" = "reservedMinutes" + NEW."reservedDelta"
      WHERE "id" = NEW."lotId";
    END`,

  ledger_never_changes: `
    BEFORE UPDATE ON "LedgerEntry"
    BEGIN
      SELECT RAISE(ABORT, 'The ledger is append-only');
    END`,

  ledger_never_shrinks: `
    BEFORE DELETE ON "LedgerEntry"
    BEGIN
      SELECT RAISE(ABORT, 'The ledger is append-only');
    END`,

  lot_starts_empty: `
    BEFORE INSERT ON "Lot"
    WHEN NEW."totalMinutes" <> 0 OR NEW."usedMinutes" <> 0 OR NEW."reservedMinutes" <> 0
    BEGIN
      SELECT RAISE(ABORT, 'A lot gets its minutes from the ledger');
    END`,

  lot_follows_ledger: `
    BEFORE UPDATE OF "totalMinutes", "usedMinutes", "reservedMinutes" ON "Lot"
    BEGIN
      SELECT RAISE(ABORT, 'A lot cannot go below zero')
      WHERE NEW."usedMinutes" < 0
        OR NEW."reservedMinutes" < 0
        OR NEW."usedMinutes" + NEW."reservedMinutes" > NEW."totalMinutes";
    
      SELECT RAISE(ABORT, 'A lot must equal the sum of its entries')
      WHERE (NEW."totalMinutes", NEW."usedMinutes", NEW."reservedMinutes") <> (
        SELECT total("totalDelta"), total("usedDelta"), total("reservedDelta")
        FROM "LedgerEntry" WHERE "lotId" = NEW."id"
      );
    END`,

  order_settles_once: `
    BEFORE INSERT ON "Payment"
    WHEN NEW."settlesOrder"
      AND (SELECT "status" FROM "Order" WHERE "id" = NEW."orderId") <> 'open'
      AND EXISTS (SELECT 1 FROM "Payment" WHERE "orderId" = NEW."orderId" AND "settlesOrder")
    BEGIN
      SELECT RAISE(ABORT, 'A settled order takes no further payment');
    END`,

  // Once it is a client, its quotes are the client's.
  lead_takes_its_quotes: `
    BEFORE DELETE ON "Lead"
    WHEN OLD."clientId" IS NULL
    BEGIN
      DELETE FROM "Order" WHERE "id" IN (SELECT "orderId" FROM "Quote" WHERE "leadId" = OLD."id");
    END`,
};

/** A request that began before a merge still names the client that has gone. */
const MERGE_GUARDS: Record<string, string> = Object.fromEntries(
  ["User", "Order", "Lot", "ConsultingSession", "Ticket"].map((table) => [
    `merged_client_gains_no_${table.toLowerCase()}`,
    `
BEFORE INSERT ON "${table}"
WHEN (SELECT "mergedIntoId" FROM "Client" WHERE "id" = NEW."clientId") IS NOT NULL
BEGIN
  SELECT RAISE(ABORT, 'A merged client gains nothing');
END`,
  ]),
);

/** Plain SQL cannot fold text, so these only note which rows are waiting to be indexed. */
function searchTriggers(index: SearchIndex): Record<string, string> {
  const { table, fields } = SEARCH_INDEXES[index];
  const noting = (change: string, row: "NEW" | "OLD"): string => `
    AFTER ${change} ON "${table}"
    BEGIN
      INSERT INTO "SearchBacklog" VALUES ('${index}', ${row}."id") ON CONFLICT DO NOTHING;
    END`;
  return {
    [`search_${index}_added`]: noting("INSERT", "NEW"),
    [`search_${index}_changed`]: noting(`UPDATE OF ${fields.join(", ")}`, "NEW"),
    // No audit row is ever deleted.
    ...(index !== "audit" && { [`search_${index}_removed`]: noting("DELETE", "OLD") }),
  };
}

const SEARCHED = Object.keys(SEARCH_INDEXES) as SearchIndex[];

/** Each trigger's statement by its name, spelled as `sqlite_schema` keeps it. */
export const TRIGGERS: ReadonlyMap<string, string> = new Map(
  [
    GUARDS,
    MERGE_GUARDS,
    JOURNAL_TRIGGERS,
    CHANGE_TRIGGERS,
    SHARE_TRIGGERS,
    TALLY_TRIGGERS,
    ...SEARCHED.map(searchTriggers),
  ]
    .flatMap((bodies) => Object.entries(bodies))
    .map(([name, body]) => [name, `CREATE TRIGGER "${name}"${body}`]),
);

export function dropTriggers(database: Database.Database): void {
  const names = database
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'trigger'")
    .pluck()
    .all();
  for (const name of names) database.exec(`DROP TRIGGER "${name.replaceAll('"', '""')}"`);
}

export function createTriggers(database: Database.Database): void {
  for (const statement of TRIGGERS.values()) database.exec(statement);
}

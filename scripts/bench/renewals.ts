/** Has every retainer of a running agency renew at once, as on the first of a month. */
import path from "node:path";
import Database from "better-sqlite3";
import { addDays } from "~/domain/basics/days";
import { dayOfMonth } from "~/domain/periods/calendar";
import { businessDate } from "~/domain/settings/books.server";
import { MINUTE_MS } from "~/platform/clock";
import { DATA_NAMES } from "~/platform/paths.server";
import { waitFor } from "../../sandbox/site/wait";
import type { Agency } from "./agency";

/** This process's own `db` is that of whichever agency it started last. */
function databaseOf({ site }: Agency): Database.Database {
  return new Database(path.join(site.env.DATA_DIR ?? "", DATA_NAMES.database));
}

function countOf(database: Database.Database, rows: string): () => number {
  const statement = database.prepare<[], number>(`SELECT count(*) FROM ${rows}`).pluck();
  return () => statement.get() ?? 0;
}

/** Ends each present period yesterday, and waits for the job to begin. Returns how many are due. */
export async function beginRenewals(agency: Agency): Promise<number> {
  const database = databaseOf(agency);
  const today = businessDate();
  const periods = countOf(database, "RetainerPeriod");
  const before = periods();
  database.prepare("UPDATE RetainerPeriod SET endsOn = ?").run(addDays(today, -1));
  const { changes } = database
    .prepare("UPDATE Retainer SET renewsOn = ?, renewalDay = ?")
    .run(today, dayOfMonth(today));
  await waitFor("the first renewal", () => periods() > before, 2 * MINUTE_MS);
  database.close();
  return changes;
}

/** The work ends only when each invoice has been drawn and sent. */
export async function renewalsMailed(agency: Agency, count: number): Promise<void> {
  const database = databaseOf(agency);
  const renewed = countOf(database, `RetainerPeriod WHERE endsOn >= '${businessDate()}'`);
  const unsent = countOf(database, "Mail WHERE status = 'queued'");
  await waitFor("every renewal", () => renewed() === count, 20 * MINUTE_MS);
  await waitFor("their mail", () => unsent() === 0, 20 * MINUTE_MS);
  database.close();
}

/** What the recorder must know of a fixture that `npm run fixture` made, read from its tables. */
import Database from "better-sqlite3";
import { DateTime } from "luxon";

const IDS = {
  admin: `User WHERE email = 'admin@example.com'`,
  client: `User WHERE email = 'client@example.com'`,
  lead: `Lead`,
  ticket: `Ticket`,
  grant: `Lot WHERE source = 'grant'`,
  invoicedLot: `Lot WHERE label = '30 Minute Session'`,
  pending: `ConsultingSession WHERE status = 'pending'`,
  scheduled: `ConsultingSession WHERE status = 'scheduled'`,
  paused: `ConsultingSession WHERE status = 'confirmed'`,
  completed: `ConsultingSession WHERE status = 'completed' AND billing = 'prepaid'`,
  bill: `"Order" WHERE kind = 'afterwards'`,
  openOrder: `"Order" WHERE kind = 'quick'`,
  paidOrder: `"Order" WHERE method = 'invoice'`,
  payment: `Payment WHERE method = 'invoice'`,
};

export interface FixtureFacts {
  ids: Record<keyof typeof IDS, string>;
  documentIds: string[];
  adminSecret: string;
  /** A Tuesday that is open for booking. */
  workday: string;
}

export function readFacts(databaseFile: string, instant: string): FixtureFacts {
  const database = new Database(databaseFile);
  const values = (sql: string) => database.prepare<[], string>(sql).pluck().all();
  const ids = Object.entries(IDS).map(([name, from]) => [
    name,
    values(`SELECT id FROM ${from}`)[0],
  ]);
  const facts = {
    ids: Object.fromEntries(ids),
    documentIds: values("SELECT id FROM BillingDocument ORDER BY id"),
    adminSecret: values("SELECT secret FROM TwoFactor")[0]!,
    workday: DateTime.fromISO(instant).toUTC().plus({ weeks: 2 }).set({ weekday: 2 }).toISODate()!,
  };
  database.close();
  return facts;
}

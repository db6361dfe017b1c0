import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { dateAt } from "../basics/days";
import { untilBooksChange } from "../events/remember.server";
import { settings } from "../settings/store.server";
import { type Attention, attention } from "./attention.server";
import { type OwedHours, owedHours } from "./hours/owed.server";
import type { MonthFigures } from "./monthly";
import { revenueByMonth, revenueCents } from "./revenue.server";

interface Counts {
  users: number;
  sessions: number;
  timers: number;
  runningTimers: number;
  payments: number;
}

interface Books {
  counts: Counts;
  revenueCents: number;
  revenueMonths: MonthFigures[];
  owed: OwedHours[];
}

export interface Overview {
  counts: Omit<Counts, "payments">;
  /** Null for a role that sees no money. */
  money: (Omit<Books, "counts"> & { paymentCount: number }) | null;
  attention: Partial<Attention>;
}

/**
 * SQLite counts a whole table far faster than the rows that match, so the few deleted ones are
 * subtracted. Each figure is a REAL, since an INTEGER would arrive as a BigInt.
 */
async function countRecords(): Promise<Counts> {
  const [counts] = await db.$queryRaw<[Counts]>`
    SELECT
      (SELECT count(*) FROM "User")
        - (SELECT total(1) FROM "User" WHERE "anonymisedAt" IS NOT NULL) AS "users",
      (SELECT count(*) FROM "ConsultingSession")
        - (SELECT total(1) FROM "ConsultingSession" WHERE "archivedAt" IS NOT NULL) AS "sessions",
      (SELECT count(*) FROM "Timer")
        - (SELECT total(1) FROM "ConsultingSession" CROSS JOIN "Timer" ON "sessionId" = "id"
          WHERE "archivedAt" IS NOT NULL) AS "timers",
      (SELECT total(1) FROM "Timer" WHERE "state" = 'running') AS "runningTimers",
      (SELECT count(*) FROM "Payment")
        - (SELECT total(1) FROM "Payment" WHERE "isTest" = 1) AS "payments"`;
  return counts;
}

/** Months turn and hours expire at the business zone's midnight. */
function businessDay(): string[] {
  const { timeZone } = settings().site;
  return [timeZone, dateAt(now(), timeZone)];
}

const readBooks = untilBooksChange<Books>(
  async () => ({
    counts: await countRecords(),
    revenueCents: await revenueCents(),
    revenueMonths: await revenueByMonth(settings().site.timeZone),
    owed: await owedHours(),
  }),
  businessDay,
);

export async function overview(actor: Principal): Promise<Overview> {
  authorize(actor, "sessions.read");
  const {
    counts: { payments, ...counts },
    ...figures
  } = await readBooks();
  const money = can(actor, "reports.read") ? { ...figures, paymentCount: payments } : null;
  return { counts, money, attention: await attention(actor) };
}

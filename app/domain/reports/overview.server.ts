import { db } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { settings } from "../settings/store.server";
import { type Attention, attention } from "./attention.server";
import { type OwedHours, owedHours } from "./hours/owed.server";
import type { MonthFigures } from "./monthly";
import { revenueByMonth } from "./revenue.server";
import { readTallies } from "./tallies.server";

interface Counts {
  users: number;
  sessions: number;
  timers: number;
  runningTimers: number;
}

interface Money {
  paymentCount: number;
  revenueCents: number;
  revenueMonths: MonthFigures[];
  owed: OwedHours[];
}

export interface Overview {
  counts: Counts;
  /** Null for a role that sees no money. */
  money: Money | null;
  attention: Partial<Attention>;
}

export async function overview(actor: Principal): Promise<Overview> {
  authorize(actor, "sessions.read");
  const { payments, revenue, ...counts } = await readTallies([
    "users",
    "sessions",
    "timers",
    "payments",
    "revenue",
  ]);
  const runningTimers = await db.timer.count({ where: { state: "running" } });
  const money = can(actor, "reports.read")
    ? {
        paymentCount: payments,
        revenueCents: revenue,
        revenueMonths: await revenueByMonth(settings().site.timeZone),
        owed: await owedHours(),
      }
    : null;
  return { counts: { ...counts, runningTimers }, money, attention: await attention(actor) };
}

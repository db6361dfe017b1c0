import { fromNow, HOUR_MS, now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { can, type Permission } from "../access/permissions";
import type { Principal } from "../access/principal";
import { mailPause } from "../mail/pause.server";
import { OWED_SQL } from "../orders/open-orders.server";
import { calendarFlags } from "../scheduling/flags.server";

/** How many of each kind of thing wait for the staff. */
export interface Attention {
  disputes: number;
  flaggedPayments: number;
  calendarProblems: number;
  missedSessions: number;
  failedMail: number;
  /** A waiting mail counts in one of these three at most. */
  mailWithoutSmtp: number;
  pausedMail: number;
  delayedMail: number;
  waitingTickets: number;
  newLeads: number;
  unpaidInvoices: number;
  unscheduledSessions: number;
}

const DEALT_WITH_BY: Record<keyof Attention, Permission> = {
  disputes: "payments.manage",
  flaggedPayments: "payments.manage",
  calendarProblems: "calendar.manage",
  missedSessions: "sessions.run",
  failedMail: "site.manage",
  mailWithoutSmtp: "site.manage",
  pausedMail: "site.manage",
  delayedMail: "site.manage",
  waitingTickets: "tickets.handle",
  newLeads: "leads.handle",
  unpaidInvoices: "payments.manage",
  unscheduledSessions: "sessions.book",
};

/** One round trip, each count through an index. `total(1)` is a count that is not a BigInt. */
async function countWaiting(actor: Principal): Promise<Attention> {
  const oversees = can(actor, "schedule.oversee");
  const lacksSmtp = !isMailConfigured();
  const isPaused = mailPause() !== null;
  const isSending = !lacksSmtp && !isPaused;
  const [counts] = await db.$queryRaw<[Attention]>`
    SELECT
      (SELECT total(1) FROM "Dispute" WHERE "status" = 'open') AS "disputes",
      (SELECT total(1) FROM "Flag" WHERE "resolvedAt" IS NULL AND "topic" = 'payment')
        AS "flaggedPayments",
      (SELECT total(1) FROM "Flag" WHERE "resolvedAt" IS NULL AND "topic" = 'calendar')
        AS "calendarProblems",
      (SELECT total(1) FROM "ConsultingSession"
        WHERE "status" = 'scheduled' AND "startsAt" < ${now()} AND "endsAt" < ${now()}
          AND (${oversees} OR "staffId" = ${actor.id}))
        AS "missedSessions",
      (SELECT total(1) FROM "Mail" WHERE "status" = 'failed') AS "failedMail",
      (SELECT total(1) FROM "Mail" WHERE ${lacksSmtp} AND "status" = 'queued') AS "mailWithoutSmtp",
      (SELECT total(1) FROM "Mail" WHERE ${isPaused} AND "status" = 'queued') AS "pausedMail",
      (SELECT total(1) FROM "Mail"
        WHERE ${isSending} AND "status" = 'queued' AND "createdAt" < ${fromNow(-HOUR_MS)})
        AS "delayedMail",
      (SELECT total(1) FROM "Ticket" WHERE "status" IN ('open', 'in_progress') AND "awaitsStaff" = 1)
        AS "waitingTickets",
      (SELECT total(1) FROM "Lead" WHERE "status" = 'new') AS "newLeads",
      (SELECT total(1) FROM "Order" WHERE ${OWED_SQL}) AS "unpaidInvoices",
      (SELECT total(1) FROM "ConsultingSession" WHERE "status" = 'pending')
        AS "unscheduledSessions"`;
  return counts;
}

/** Only the kinds that the actor can deal with. */
export async function attention(actor: Principal): Promise<Partial<Attention>> {
  const waiting = await countWaiting(actor);
  if (can(actor, "calendar.manage") && !can(actor, "schedule.oversee")) {
    waiting.calendarProblems = (await calendarFlags(actor)).length;
  }
  const counts = Object.entries(waiting) as [keyof Attention, number][];
  return Object.fromEntries(counts.filter(([kind]) => can(actor, DEALT_WITH_BY[kind])));
}

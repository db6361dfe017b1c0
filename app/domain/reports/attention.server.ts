import { fromNow, HOUR_MS, now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { can, type Permission } from "../access/permissions";
import type { Principal } from "../access/principal";
import { mailPause } from "../mail/pause.server";
import { OWED_SQL } from "../orders/open-orders.server";
import { DRAFT_RENEWAL_SQL } from "../retainers/find.server";
import { calendarFlags } from "../scheduling/flags.server";
import { UNBILLED_SQL } from "../work/unbilled.server";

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
  stoppedWebhooks: number;
  failingWebhooks: number;
  waitingTickets: number;
  heldMail: number;
  newLeads: number;
  quotesToBill: number;
  draftRenewals: number;
  /** Those that are not renewals. */
  draftInvoices: number;
  unpaidInvoices: number;
  clientsWithUnbilledWork: number;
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
  stoppedWebhooks: "site.manage",
  failingWebhooks: "site.manage",
  waitingTickets: "tickets.handle",
  heldMail: "tickets.handle",
  newLeads: "leads.handle",
  quotesToBill: "payments.manage",
  draftRenewals: "payments.manage",
  draftInvoices: "payments.manage",
  unpaidInvoices: "payments.manage",
  clientsWithUnbilledWork: "work.settle",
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
      (SELECT total(1) FROM "Flag" WHERE "resolvedAt" IS NULL AND "topic" = 'webhook')
        AS "stoppedWebhooks",
      (SELECT total(1) FROM "WebhookEndpoint" WHERE EXISTS (SELECT 1 FROM "WebhookDelivery"
        WHERE "endpointId" = "WebhookEndpoint"."id" AND "status" = 'queued'
          AND "lastError" IS NOT NULL AND +"createdAt" < ${fromNow(-HOUR_MS)}))
        AS "failingWebhooks",
      (SELECT total(1) FROM "Ticket" WHERE "status" IN ('open', 'in_progress') AND "awaitsStaff" = 1)
        AS "waitingTickets",
      (SELECT total(1) FROM "IncomingMail" WHERE "status" = 'held') AS "heldMail",
      (SELECT total(1) FROM "Lead" WHERE "status" = 'new') AS "newLeads",
      (SELECT total("amount") FROM "Tally" WHERE "figure" = 'quotesToBill') AS "quotesToBill",
      (SELECT total(1) FROM "Order" WHERE ${DRAFT_RENEWAL_SQL}) AS "draftRenewals",
      (SELECT total(1) FROM "Order" WHERE "status" = 'draft') - (SELECT count(*) FROM "Quote")
        AS "draftInvoices",
      (SELECT total(1) FROM "Order" WHERE ${OWED_SQL}) AS "unpaidInvoices",
      (SELECT count(DISTINCT session.clientId) + 0.0 FROM ${UNBILLED_SQL})
        AS "clientsWithUnbilledWork",
      (SELECT total(1) FROM "ConsultingSession" WHERE "status" = 'pending')
        AS "unscheduledSessions"`;
  // Quotes and renewals are drafts too. Subtracting them spares a look at each quote.
  return { ...counts, draftInvoices: counts.draftInvoices - counts.draftRenewals };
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

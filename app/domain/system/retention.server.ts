/** What would otherwise pile up for ever. */
import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { giveWay } from "~/platform/give-way.server";
import { SPAM_KEPT_DAYS } from "../leads/lead";
import { MAIL_KEPT_DAYS } from "../mail/content";
import { DELIVERIES_KEPT_DAYS } from "../webhooks/webhook";

/** Each batch holds the write lock only briefly. What one run leaves, the next takes. */
const BATCH_SIZE = 200;
const BATCHES_A_RUN = 100;

async function inBatches(deleteBatch: () => Promise<number>): Promise<void> {
  for (let batch = 0; batch < BATCHES_A_RUN; batch += 1) {
    if ((await deleteBatch()) < BATCH_SIZE) return;
    await giveWay();
  }
}

/** Waiting and failed mail stays, since an admin may still want it sent. */
export function forgetOldMail(): Promise<void> {
  const cutoff = fromNow(-MAIL_KEPT_DAYS * DAY_MS);
  return inBatches(
    () => db.$executeRaw`
      DELETE FROM "Mail" WHERE "id" IN (
        SELECT "id" FROM "Mail" INDEXED BY "Mail_createdAt_idx"
        WHERE "createdAt" < ${cutoff} AND "status" IN ('sent', 'dropped')
          AND coalesce("sentAt", "createdAt") < ${cutoff}
        LIMIT ${BATCH_SIZE})`,
  );
}

export function forgetOldWebhooks(): Promise<void> {
  const cutoff = fromNow(-DELIVERIES_KEPT_DAYS * DAY_MS);
  return inBatches(
    () => db.$executeRaw`
      DELETE FROM "WebhookDelivery" WHERE "id" IN (
        SELECT "id" FROM "WebhookDelivery" WHERE "createdAt" < ${cutoff} AND "status" <> 'queued'
        LIMIT ${BATCH_SIZE})`,
  );
}

/** An old lead just marked as spam gets the whole period too. One with a call to come waits for it. */
export function forgetOldSpam(): Promise<void> {
  const cutoff = fromNow(-SPAM_KEPT_DAYS * DAY_MS);
  return inBatches(
    () => db.$executeRaw`
      DELETE FROM "Lead" WHERE "id" IN (
        SELECT "id" FROM "Lead"
        WHERE "status" = 'spam' AND "createdAt" < ${cutoff} AND "id" NOT IN (
          SELECT "subjectId" FROM "AuditEvent"
          WHERE "action" = 'lead.updated' AND "createdAt" >= ${cutoff})
          AND NOT EXISTS (SELECT 1 FROM "IntroCall"
            WHERE "leadId" = "Lead"."id" AND "status" = 'booked' AND "endsAt" > ${now()})
        LIMIT ${BATCH_SIZE})`,
  );
}

/** Long enough for any reader to have caught up. The audit log is the lasting record. */
const EVENTS_KEPT_DAYS = 30;

export function forgetOldEvents(): Promise<void> {
  const cutoff = fromNow(-EVENTS_KEPT_DAYS * DAY_MS);
  return inBatches(
    () => db.$executeRaw`
      DELETE FROM "Event" WHERE "id" IN (
        SELECT "id" FROM "Event" WHERE "createdAt" < ${cutoff} LIMIT ${BATCH_SIZE})`,
  );
}

/** What a restored database needs, because the world went on after its backup was made. */
import { DAY_MS, fromNow, HOUR_MS, isPostdated, now } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { COMMAND_LINE, SYSTEM } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatCount } from "../basics/format";
import { skipPastOverdue } from "../delivery/overdue.server";
import { skipPastInvoiceReminders } from "../delivery/reminders.server";
import { EXPIRY_WARNING_DAYS } from "../ledger/lot";
import { holdWaitingMail } from "../mail-in/store.server";
import { recoverFromStripe } from "../reconciliation/recover.server";
import { dueForReminder } from "../sessions/reminders.server";
import { noteFact, readFact } from "../settings/facts.server";
import { dropStaleWebhooks } from "../webhooks/restore.server";
import { settleRestoredApi } from "./api.server";
import { type ChangedLink, endChangedLinks } from "./invoice-links.server";
import type { Numbering } from "./numbering.server";
import { withdrawEndedQuotes } from "./quotes.server";

async function dropStaleMail(tx: Tx): Promise<void> {
  await tx.mail.updateMany({
    where: { status: "queued" },
    data: { status: "dropped", lastError: "It was waiting in a backup that has been restored." },
  });
}

/** The site went on sending these after the backup, and the restored jobs would send them again. */
async function skipPastReminders(tx: Tx): Promise<void> {
  await tx.consultingSession.updateMany({
    where: { status: "scheduled", dayReminderAt: null, startsAt: { lte: fromNow(DAY_MS) } },
    data: { dayReminderAt: now() },
  });
  await tx.consultingSession.updateMany({
    where: { status: "scheduled", hourReminderAt: null, startsAt: { lte: fromNow(HOUR_MS) } },
    data: { hourReminderAt: now() },
  });
  await tx.introCall.updateMany({ where: dueForReminder(), data: { dayReminderAt: now() } });
  await tx.introCall.updateMany({
    where: { hourReminderAt: null, startsAt: { lte: fromNow(HOUR_MS) } },
    data: { hourReminderAt: now() },
  });
  await tx.lot.updateMany({
    where: { expiryWarnedAt: null, expiresAt: { lte: fromNow(EXPIRY_WARNING_DAYS * DAY_MS) } },
    data: { expiryWarnedAt: now() },
  });
}

/** The audit row accounts for the gap, to an auditor and to the integrity check. */
async function skipNumbers(tx: Tx, series: string, lastNumber: number): Promise<void> {
  const where = { series };
  const before = (await tx.documentCounter.findUnique({ where }))?.lastNumber ?? 0;
  if (lastNumber <= before) return;
  await tx.documentCounter.upsert({
    where,
    create: { series, lastNumber },
    update: { lastNumber },
  });
  await recordAudit(tx, {
    actor: COMMAND_LINE,
    action: "numbers.skipped",
    summary: `Skipped numbers ${before + 1} to ${lastNumber} of series ${series} after a restore`,
    subjectId: series,
    before: { lastNumber: before },
    after: { lastNumber },
  });
}

/** A backup that a wrong clock dated in the future is at least as new as its last event that is not. */
async function coveredUntil(tx: Tx, backedUpAt: Date): Promise<Date> {
  if (!isPostdated(backedUpAt)) return backedUpAt;
  const { _max } = await tx.auditEvent.aggregate({
    where: { createdAt: { lte: now() } },
    _max: { createdAt: true },
  });
  return _max.createdAt ?? new Date(0);
}

export async function settleRestoredData(
  tx: Tx,
  {
    backedUpAt,
    numbering,
    links,
    endedQuoteIds,
  }: { backedUpAt: Date; numbering: Numbering; links: ChangedLink[]; endedQuoteIds: string[] },
): Promise<void> {
  const uncheckedSince = await coveredUntil(tx, backedUpAt);
  // Since the backup, any of these may have been signed out or spent.
  await tx.signIn.deleteMany();
  await tx.linkToken.deleteMany();
  await tx.invitation.updateMany({ data: { tokenHash: null, expiresAt: now() } });
  await endChangedLinks(tx, links);
  await withdrawEndedQuotes(tx, endedQuoteIds);
  await dropStaleMail(tx);
  await holdWaitingMail(tx);
  await dropStaleWebhooks(tx);
  await skipPastReminders(tx);
  await skipPastInvoiceReminders(tx);
  await skipPastOverdue(tx);
  for (const [series, lastNumber] of numbering.lastNumbers)
    await skipNumbers(tx, series, lastNumber);

  await settleRestoredApi(tx, uncheckedSince);

  const earlier = await readFact(tx, "lastRestore");
  await noteFact(tx, "lastRestore", {
    restoredAt: now().toISOString(),
    backedUpAt: backedUpAt.toISOString(),
    stripeUncheckedSince: earlier?.stripeUncheckedSince ?? uncheckedSince.toISOString(),
  });
  await recordAudit(tx, {
    actor: COMMAND_LINE,
    action: "backup.restored",
    summary: `Restored the backup of ${backedUpAt.toISOString()}`,
  });
}

/** A job, so that it is tried until Stripe answers. Without keys it waits for them. */
export async function recoverPaymentsAfterRestore(): Promise<void> {
  const restore = isStripeConfigured() ? await readFact(db, "lastRestore") : null;
  if (!restore?.stripeUncheckedSince) return;
  const { payments, unmatched } = await recoverFromStripe(new Date(restore.stripeUncheckedSince));
  await transact(async (tx) => {
    await noteFact(tx, "lastRestore", { ...restore, stripeUncheckedSince: null });
    await recordAudit(tx, {
      actor: SYSTEM,
      action: "backup.reconciled",
      summary: `Found ${formatCount(payments, "payment")} in Stripe since the backup, ${unmatched} of them flagged`,
    });
  });
}

/** What a restored database needs, because the world went on after its backup was made. */
import { now } from "~/platform/clock";
import { db, type Tx } from "~/platform/db/client.server";
import { COMMAND_LINE } from "../actor";
import { recordAudit } from "../audit/record.server";
import type { Numbering } from "./numbering.server";

const RESTORE_KEY = "lastRestore";

export type RestoreRecord = {
  restoredAt: string;
  backedUpAt: string;
  /** Payments since this instant have yet to be looked up in Stripe. */
  stripeUncheckedSince: string | null;
};

export async function lastRestore(reader: Tx = db): Promise<RestoreRecord | null> {
  const row = await reader.setting.findUnique({ where: { key: RESTORE_KEY } });
  return row && (row.value as RestoreRecord);
}

async function saveRestore(tx: Tx, value: RestoreRecord): Promise<void> {
  const data = { value, updatedAt: now() };
  const key = RESTORE_KEY;
  await tx.setting.upsert({ where: { key }, create: { key, ...data }, update: data });
}

async function dropStaleMail(tx: Tx): Promise<void> {
  await tx.mail.updateMany({
    where: { status: "queued" },
    data: { status: "dropped", lastError: "It was waiting in a backup that has been restored." },
  });
}

export async function settleRestoredData(
  tx: Tx,
  { backedUpAt, numbering }: { backedUpAt: Date; numbering: Numbering },
): Promise<void> {
  // Since the backup, any of these may have been signed out or spent.
  await tx.signIn.deleteMany();
  await tx.linkToken.deleteMany();
  await dropStaleMail(tx);
  for (const [series, lastNumber] of numbering.lastNumbers) {
    const create = { series, lastNumber };
    await tx.documentCounter.upsert({ where: { series }, create, update: { lastNumber } });
  }

  const earlier = await lastRestore(tx);
  await saveRestore(tx, {
    restoredAt: now().toISOString(),
    backedUpAt: backedUpAt.toISOString(),
    stripeUncheckedSince: earlier?.stripeUncheckedSince ?? backedUpAt.toISOString(),
  });
  await recordAudit(tx, {
    actor: COMMAND_LINE,
    action: "backup.restored",
    summary: `Restored the backup of ${backedUpAt.toISOString()}`,
    after: {
      lastDocumentNumbers: Object.fromEntries(numbering.lastNumbers),
      numbersSkipped: numbering.skipped,
    },
  });
}

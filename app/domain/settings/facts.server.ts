/** What the system notes by itself. Unlike a setting, a fact is not audited and changes no page. */
import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import type { Reconciliation } from "./reconciliation-fact";

export type Facts = {
  /** When each provider's last correctly signed event arrived. */
  webhooks: {
    stripeAt?: string | null;
    /** The last about a charge of a saved card. */
    stripeChargeAt?: string | null;
    calendlyAt?: string | null;
  };
  lastRestore: {
    restoredAt: string;
    backedUpAt: string;
    /** Payments since this instant have yet to be looked up in Stripe. */
    stripeUncheckedSince: string | null;
  };
  /** How far the mailbox of `IMAP_URL` has been read. */
  mailbox: {
    /** A hash of its user, host and folder. */
    account: string;
    uidValidity: string;
    lastUid: number;
    /** Since the server numbered the mailbox anew: up to this UID, only recent mail counts. */
    rescan: { untilUid: number; since: string } | null;
    firstPolledAt: string;
    /** The last poll that left nothing unread. */
    polledAt: string;
  };
  reconciliation: Reconciliation;
  /** Left by Check Now, for the job. */
  reconciliationAskedFor: Record<string, never>;
  /** Left by a migration, for the next start. */
  addressesToRespell: Record<string, never>;
};

export async function readFact<Key extends keyof Facts>(
  reader: Tx,
  key: Key,
): Promise<Facts[Key] | null> {
  const row = await reader.fact.findUnique({ where: { key } });
  return row && (row.value as Facts[Key]);
}

export async function noteFact<Key extends keyof Facts>(
  tx: Tx,
  key: Key,
  value: Facts[Key],
): Promise<void> {
  const data = { value, updatedAt: now() };
  await tx.fact.upsert({ where: { key }, create: { key, ...data }, update: data });
}

export async function forgetFact(tx: Tx, key: keyof Facts): Promise<void> {
  await tx.fact.deleteMany({ where: { key } });
}

export async function noteWebhook(tx: Tx, provider: keyof Facts["webhooks"]): Promise<void> {
  const earlier = await readFact(tx, "webhooks");
  await noteFact(tx, "webhooks", { ...earlier, [provider]: now().toISOString() });
}

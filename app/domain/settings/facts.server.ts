/** What the system notes by itself. Unlike a setting, a fact is not audited and changes no page. */
import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";

export type Facts = {
  /** When each provider's last correctly signed event arrived. */
  webhooks: { stripeAt?: string | null; calendlyAt?: string | null };
  lastRestore: {
    restoredAt: string;
    backedUpAt: string;
    /** Payments since this instant have yet to be looked up in Stripe. */
    stripeUncheckedSince: string | null;
  };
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

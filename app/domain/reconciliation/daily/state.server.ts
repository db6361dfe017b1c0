import { createHash } from "node:crypto";
import { DAY_MS, fromNow, isWithinLast, now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { readFact } from "../../settings/facts.server";
import type { Reconciliation } from "../../settings/reconciliation-fact";

/**
 * Stripe allows 10,000 reads a month, or 500 for each transaction if that is more. This takes at
 * most half of the first, and a fifth of the second.
 */
const DAILY_READS = 150;
const DAILY_READS_A_PAYMENT = 3;

function keyDigest(): string {
  const hash = createHash("sha256").update(env().STRIPE_SECRET_KEY ?? "");
  return hash.digest("hex").slice(0, 16);
}

/** Null while there is none for today's key, which may be of another mode or another account. */
export async function readState(): Promise<Reconciliation | null> {
  const state = await readFact(db, "reconciliation");
  return state?.key === keyDigest() ? state : null;
}

export async function newAllowance(): Promise<Reconciliation["reads"]> {
  const where = { method: "stripe", receivedAt: { gte: fromNow(-30 * DAY_MS) } } as const;
  const allowed = DAILY_READS + DAILY_READS_A_PAYMENT * (await db.payment.count({ where }));
  return { since: now().toISOString(), count: 0, allowed };
}

export async function newState(): Promise<Reconciliation> {
  return {
    key: keyDigest(),
    keySeenAt: now().toISOString(),
    startedAt: null,
    underWay: null,
    last: null,
    mayReadFees: true,
    reads: await newAllowance(),
    failure: null,
  };
}

/** When reading can go on, or null if it can now. */
export function pausedUntil({ reads }: Reconciliation): Date | null {
  const since = new Date(reads.since);
  const isSpent = reads.count >= reads.allowed && isWithinLast(DAY_MS, since);
  return isSpent ? new Date(since.getTime() + DAY_MS) : null;
}

/** Until then, all that happened since the backup would look like a difference. */
export async function awaitsRecovery(): Promise<boolean> {
  return Boolean((await readFact(db, "lastRestore"))?.stripeUncheckedSince);
}

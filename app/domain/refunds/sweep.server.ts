import { DAY_MS, fromNow, HOUR_MS, isWithinLast, now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { type Env, env } from "~/platform/env.server";
import { isStripeConfigured, usesTestKey } from "~/platform/stripe.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { createdSince, isTimeToAsk, isUnknownToStripe } from "../payments/stripe-calls.server";
import { syncDisputes } from "./disputes.server";
import { sendRefund } from "./send.server";
import { syncRefunds } from "./stripe-refunds.server";

/** A refund can fail up to 30 days after it was made. */
const LOOK_BACK_MS = 35 * DAY_MS;
const LONGEST_WAIT_MS = 2 * HOUR_MS;

/** Sends again the refunds that an outage or a crash left without Stripe's answer. */
export async function resendRefunds(): Promise<void> {
  if (!isStripeConfigured()) return;
  const refunds = await db.refund.findMany({ where: { status: "requested" } });
  const due = refunds.filter(({ createdAt, resentAt }) =>
    isTimeToAsk({ since: createdAt, lastAskedAt: resentAt, longestWaitMs: HOUR_MS }),
  );
  await forEachDespiteFailures(due, async ({ id }) => {
    await db.refund.update({ where: { id }, data: { resentAt: now() } });
    await sendRefund(id);
  });
}

async function undecidedPayments(): Promise<string[]> {
  const select = { payment: { select: { paymentIntentId: true } } };
  const payment = { livemode: !usesTestKey() };
  const undecided = await Promise.all([
    db.refund.findMany({ where: { status: "pending", payment }, select }),
    db.dispute.findMany({ where: { status: "open", payment }, select }),
  ]);
  return undecided.flat().flatMap(({ payment }) => payment.paymentIntentId ?? []);
}

async function syncPayment(paymentIntentId: string): Promise<void> {
  try {
    await syncRefunds({ payment_intent: paymentIntentId });
    await syncDisputes({ payment_intent: paymentIntentId });
  } catch (error) {
    if (!isUnknownToStripe(error)) throw error;
  }
}

async function syncBegunSince(since: Date): Promise<void> {
  await syncRefunds(createdSince(since));
  await syncDisputes(createdSince(since));
}

/** Records the refunds and disputes that began since an instant, or are still undecided. */
export async function syncStripeSince(since: Date): Promise<void> {
  await syncBegunSince(since);
  await forEachDespiteFailures(await undecidedPayments(), syncPayment);
}

/** When Stripe last took or returned money for this site, or null if it never has. */
async function lastMovement(): Promise<Date | null> {
  const orderBy = { id: "desc" } as const;
  const payment = await db.payment.findFirst({ where: { method: "stripe" }, orderBy });
  if (!payment) return null;
  const refund = await db.refund.findFirst({ orderBy });
  return refund && refund.createdAt > payment.receivedAt ? refund.createdAt : payment.receivedAt;
}

interface Sweep {
  startedAt: Date;
  /** When the undecided ones were last included. */
  fullAt: Date;
  outcome: Promise<void>;
}

/** In memory, so that a start, which may follow downtime, asks at once. */
const lastSweeps = new WeakMap<Env, Sweep>();

/**
 * Asks Stripe about refunds and disputes, so that a lost webhook only delays their effect. Those
 * too old for the two lists cost reads of their own, and are asked about once a day.
 */
export async function sweepRefunds(): Promise<void> {
  const since = isStripeConfigured() ? await lastMovement() : null;
  if (!since) return;
  const last = lastSweeps.get(env());
  const lastAskedAt = last?.startedAt ?? null;
  // A failure is reported until the next sweep, and does not bring that forward.
  if (!isTimeToAsk({ since, lastAskedAt, longestWaitMs: LONGEST_WAIT_MS })) return last?.outcome;

  const recentFullAt = last && isWithinLast(DAY_MS, last.fullAt) ? last.fullAt : null;
  const sync = recentFullAt ? syncBegunSince : syncStripeSince;
  const outcome = sync(fromNow(-LOOK_BACK_MS));
  lastSweeps.set(env(), { startedAt: now(), fullAt: recentFullAt ?? now(), outcome });
  return outcome;
}

/**
 * The daily check with Stripe. It queues our recent payments, reads Stripe's lists, which settle
 * most of them, and compares the rest one by one. Each step is stored, so it can stop anywhere.
 */
import { announceChange } from "~/platform/changes.server";
import { DAY_MS, HOUR_MS, isWithinLast, MINUTE_MS, now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import {
  isStripeConfigured,
  isStripeError,
  isStripeRefusal,
  stripeClient,
} from "~/platform/stripe.server";
import { clearFlag, raiseFlag } from "../../audit/flags.server";
import { isUnknownToStripe } from "../../payments/stripe-calls.server";
import { causeOf } from "../../payments/stripe-refusal.server";
import { forgetFact, noteFact, readFact } from "../../settings/facts.server";
import type { Reconciliation } from "../../settings/reconciliation-fact";
import { clearOverflow, withdrawOpenDifferences } from "./flags.server";
import { readPage } from "./lists.server";
import { comparePayment } from "./one-payment.server";
import { queueOurPayments, takeNextPayment } from "./queue.server";
import { awaitsRecovery, newAllowance, newState, pausedUntil, readState } from "./state.server";

/** A bank payment takes weeks, and a refund can fail after 30 days. */
const LOOK_BACK_MS = 35 * DAY_MS;
/** A site that has just been started with a key has the sweeps to run first. */
const FIRST_WAIT_MS = 10 * MINUTE_MS;
const STEPS_A_RUN = 10;
const REFUSAL_FLAG = "reconciliation-refused";

type UnderWay = NonNullable<Reconciliation["underWay"]>;

function save(state: Reconciliation): Promise<void> {
  return transact((tx) => noteFact(tx, "reconciliation", state));
}

async function adoptKey(): Promise<Reconciliation> {
  const state = await newState();
  await transact(async (tx) => {
    await tx.paymentCheck.deleteMany();
    await withdrawOpenDifferences(tx);
    await clearFlag(tx, REFUSAL_FLAG);
    await noteFact(tx, "reconciliation", state);
  });
  return state;
}

function isRecent(spanMs: number, instant: string): boolean {
  return isWithinLast(spanMs, new Date(instant));
}

function isCheckDue({ startedAt, keySeenAt }: Reconciliation): boolean {
  return startedAt ? !isRecent(DAY_MS, startedAt) : !isRecent(FIRST_WAIT_MS, keySeenAt);
}

function isBackingOff({ failure }: Reconciliation): boolean {
  return failure !== null && isRecent(failure.refusal ? DAY_MS : HOUR_MS, failure.at);
}

/** A restricted key may lack this alone, and all else can then still be compared. */
async function mayReadFees(): Promise<boolean> {
  const stripe = await stripeClient();
  try {
    await stripe.v1.balanceTransactions.list({ limit: 1 });
    return true;
  } catch (error) {
    if (isStripeError(error) && error.statusCode === 403) return false;
    throw error;
  }
}

async function firstPaymentAt(): Promise<Date> {
  const where = { method: "stripe" } as const;
  const first = await db.payment.findFirst({ where, orderBy: { receivedAt: "asc" } });
  return first?.receivedAt ?? now();
}

/** The first check with a key covers all history, as does the first that may read fees. */
async function begin(state: Reconciliation): Promise<void> {
  const readsFees = await mayReadFees();
  const previous = readsFees && !state.mayReadFees ? null : state.startedAt;
  const from = previous ? new Date(previous) : await firstPaymentAt();
  const since = new Date(Math.min(from.getTime(), now().getTime()) - LOOK_BACK_MS);
  await transact((tx) => queueOurPayments(tx, since));

  const position = { list: "charges", since: since.toISOString(), after: null } as const;
  state.underWay = { compared: 0, repaired: 0, position };
  state.startedAt = now().toISOString();
  state.mayReadFees = readsFees;
}

async function finish(state: Reconciliation, { compared, repaired }: UnderWay): Promise<void> {
  await transact(async (tx) => {
    await clearFlag(tx, REFUSAL_FLAG);
    await clearOverflow(tx);
  });
  state.last = { compared, repaired, finishedAt: now().toISOString() };
  state.underWay = null;
}

/** Reads a page or compares a payment, and notes that in `state`. */
async function step(state: Reconciliation, underWay: UnderWay): Promise<void> {
  if (underWay.position) {
    const { next, agreed } = await readPage(underWay.position, state.mayReadFees);
    underWay.position = next;
    underWay.compared += agreed;
    state.reads.count += 1;
    return;
  }
  const paymentIntentId = await takeNextPayment();
  if (!paymentIntentId) return finish(state, underWay);
  const { wasRepaired, reads } = await comparePayment(paymentIntentId, state.mayReadFees);
  underWay.compared += 1;
  if (wasRepaired) underWay.repaired += 1;
  state.reads.count += reads;
}

async function advance(state: Reconciliation, isAskedFor: boolean): Promise<void> {
  // A long queue of old payments does not put off the next day's look at the new ones.
  if ((isAskedFor || isCheckDue(state)) && !state.underWay?.position) {
    await begin(state);
    state.reads.count += 1;
  }
  for (let steps = 0; state.underWay && steps < STEPS_A_RUN && !pausedUntil(state); steps += 1) {
    await step(state, state.underWay);
    await save(state);
  }
}

async function noteFailure(state: Reconciliation, error: unknown): Promise<void> {
  log.error({ err: error }, "the check with Stripe failed");
  const position = state.underWay?.position;
  // The object after which it was to go on has been deleted, as test data can be.
  const hasLostPlace = Boolean(position?.after) && isUnknownToStripe(error);
  if (position && hasLostPlace) position.after = null;

  const refusal = isStripeRefusal(error) && !hasLostPlace ? causeOf(error) : null;
  state.failure = { at: now().toISOString(), refusal };
  state.reads.count += 1;
  if (!refusal) return;
  const message = `The daily check with Stripe was refused. Let the site's key read charges, refunds and disputes, then use Check Now under Reports. Stripe said: ${refusal}`;
  await transact((tx) =>
    raiseFlag(tx, { key: REFUSAL_FLAG, topic: "payment", message, path: "/admin/reports" }),
  );
}

/** Does the next few steps, if any are due. */
export async function reconcile(): Promise<void> {
  if (!isStripeConfigured()) return;
  const state = (await readState()) ?? (await adoptKey());
  const isAskedFor = (await readFact(db, "reconciliationAskedFor")) !== null;
  const hasWork = (state.underWay !== null || isCheckDue(state)) && !isBackingOff(state);
  if (!(isAskedFor || hasWork) || pausedUntil(state) || (await awaitsRecovery())) return;

  if (!isRecent(DAY_MS, state.reads.since)) state.reads = await newAllowance();
  state.failure = null;
  await advance(state, isAskedFor).catch((error: unknown) => noteFailure(state, error));
  await transact(async (tx) => {
    await noteFact(tx, "reconciliation", state);
    if (isAskedFor) await forgetFact(tx, "reconciliationAskedFor");
    announceChange("payment");
  });
}

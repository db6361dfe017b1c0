import { randomUUID } from "node:crypto";
import { SYSTEM } from "~/domain/access/principal";
import { reconcile } from "~/domain/reconciliation/daily/job.server";
import {
  askForReconciliation,
  reconciliationStatus,
} from "~/domain/reconciliation/daily/status.server";
import { now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { freshShop } from "./domain";

export async function shop(): Promise<StripeStandIn> {
  const stripe = await freshShop();
  stripe.now = now;
  setClock("2027-03-31T16:00:00Z");
  return stripe;
}

/** How many there have been since the last call. */
export function reads(stripe: StripeStandIn): number {
  return stripe.requests.splice(0).filter(({ method }) => method === "GET").length;
}

export async function status() {
  return (await reconciliationStatus(SYSTEM, "UTC"))!;
}

/** Runs the job until it has finished, failed or has to wait. */
export async function runJob() {
  do await reconcile();
  while ((await status()).progress === "A check is under way.");
  return status();
}

export async function checkNow() {
  await askForReconciliation(SYSTEM, "UTC");
  return runJob();
}

/** Payments of $100 that both sides have, without the cost of selling anything. Returns Stripe's ids. */
export async function seedPayments(stripe: StripeStandIn, count: number, receivedAt = now()) {
  const ids = Array.from({ length: count }, () => `pi_${randomUUID()}`);
  const money = { currency: "usd", livemode: false };
  for (const payment_intent of ids) {
    const id = `ch_${randomUUID()}`;
    stripe.charges.set(id, {
      ...{ ...money, id, object: "charge", payment_intent, metadata: {} },
      ...{ amount: 10_000, amount_refunded: 0, created: Math.floor(receivedAt.getTime() / 1000) },
      ...{ status: "succeeded", paid: true, refunded: false, disputed: false },
    });
  }
  const payment = { ...money, method: "stripe", amountCents: 10_000, settlesOrder: false } as const;
  await db.payment.createMany({
    data: ids.map((paymentIntentId) => ({ ...payment, paymentIntentId, receivedAt })),
  });
  return ids;
}

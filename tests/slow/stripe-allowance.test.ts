import { expect, test } from "vitest";
import { sweepCheckouts } from "~/domain/payments/sweep.server";
import { reconcile } from "~/domain/reconciliation/daily/job.server";
import { sweepRefunds } from "~/domain/refunds/sweep.server";
import { DAY_MS, fromNow } from "~/platform/clock";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { sell } from "../support/payments";
import { reads, seedPayments, shop, status } from "../support/reconciliation";
import { elapse } from "../support/sessions";

const DAY = 24 * 60;

/** A day of every job that asks Stripe, at the pace of the sweep of refunds. */
async function readsInADay(stripe: StripeStandIn, eachHour?: () => Promise<unknown>) {
  reads(stripe);
  for (let minutes = 0; minutes < DAY; minutes += 5) {
    if (minutes % 60 === 0) await eachHour?.();
    await Promise.all([sweepCheckouts(), sweepRefunds(), reconcile()]);
    elapse(5);
  }
  return reads(stripe);
}

test("with the sweeps, an idle month and a busy one keep far within the allowance", async () => {
  const stripe = await shop();
  await seedPayments(stripe, 1, fromNow(-40 * DAY_MS));
  const idle = 31 * (await readsInADay(stripe));
  expect(idle).toBeLessThan(1000);

  // A payment an hour, after 35 such days with some refunds.
  await seedPayments(stripe, 35 * 24);
  for (let count = 0; count < 5; count++) {
    await stripe.refundInDashboard((await sell("hours-1", stripe)).intent, 100);
  }
  const busy = 31 * (await readsInADay(stripe, () => seedPayments(stripe, 1)));
  expect((await status()).last!.compared).toBeGreaterThan(35 * 24);
  expect(busy / (31 * 24)).toBeLessThan(50);
});

import { HOUR_MS, MINUTE_MS, SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { chargeCards } from "../cards/charge.server";
import { detachDroppedCards } from "../cards/remove.server";
import { sweepCardSetups } from "../cards/setup.server";
import { closeAbandonedOrders } from "../payments/abandoned.server";
import { sweepCheckouts } from "../payments/sweep.server";
import { flagStuckRefunds } from "../refunds/stuck.server";
import { resendRefunds, sweepRefunds } from "../refunds/sweep.server";
import { reconcile } from "./daily/job.server";
import { flagTestKeyPayments } from "./test-keys.server";

export const paymentJobs: Job[] = [
  { name: "checkouts", everyMs: MINUTE_MS, run: sweepCheckouts },
  { name: "card-setups", everyMs: MINUTE_MS, run: sweepCardSetups },
  { name: "card-charges", everyMs: MINUTE_MS, run: chargeCards },
  { name: "dropped-cards", everyMs: MINUTE_MS, run: detachDroppedCards },
  { name: "abandoned-orders", everyMs: MINUTE_MS, run: closeAbandonedOrders },
  { name: "unconfirmed-refunds", everyMs: MINUTE_MS, run: resendRefunds },
  { name: "stuck-refunds", everyMs: MINUTE_MS, run: flagStuckRefunds },
  { name: "refunds-and-disputes", everyMs: 5 * MINUTE_MS, run: sweepRefunds },
  { name: "test-key-payments", everyMs: HOUR_MS, run: flagTestKeyPayments },
  // Often, so that Check Now is soon taken up. It asks Stripe once a day.
  { name: "reconciliation", everyMs: 2 * SECOND_MS, run: reconcile },
];

import { HOUR_MS, MINUTE_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { closeAbandonedOrders } from "../payments/abandoned.server";
import { sweepCheckouts } from "../payments/sweep.server";
import { flagStuckRefunds } from "../refunds/stuck.server";
import { resendRefunds, sweepRefunds } from "../refunds/sweep.server";
import { flagTestKeyPayments } from "./test-keys.server";

export const paymentJobs: Job[] = [
  { name: "checkouts", everyMs: MINUTE_MS, run: sweepCheckouts },
  { name: "abandoned-orders", everyMs: MINUTE_MS, run: closeAbandonedOrders },
  { name: "unconfirmed-refunds", everyMs: MINUTE_MS, run: resendRefunds },
  { name: "stuck-refunds", everyMs: MINUTE_MS, run: flagStuckRefunds },
  { name: "refunds-and-disputes", everyMs: 5 * MINUTE_MS, run: sweepRefunds },
  { name: "test-key-payments", everyMs: HOUR_MS, run: flagTestKeyPayments },
];

import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { usesTestKey } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { siteCurrency } from "../basics/formats";
import { OWED } from "../orders/open-orders.server";
import { TEST_KEY_PAYMENTS } from "./test-keys.server";

export interface PaymentTotals {
  invoicedCents: number;
  receivedCents: number;
  refundedCents: number;
  unmatchedCount: number;
  /** Payments made with test keys that still count, now that those keys are gone. */
  testKeyCount: number;
}

/** What is owed now, and the real money that moved in the last 30 days. */
export async function paymentTotals(actor: Principal): Promise<PaymentTotals> {
  authorize(actor, "payments.manage");
  const recently = { gte: fromNow(-30 * DAY_MS) };
  // Asked as `false`, SQLite would read every real payment by that index.
  const real = { isTest: { not: true }, currency: siteCurrency(), undoneAt: null };
  const _sum = { amountCents: true } as const;
  const [invoiced, received, refunded, unmatchedCount] = await Promise.all([
    db.order.aggregate({
      _sum: { outstandingCents: true },
      where: { ...OWED, isTest: false },
    }),
    db.payment.aggregate({ _sum, where: { ...real, receivedAt: recently } }),
    db.refund.aggregate({ _sum, where: { appliedAt: recently, reversedAt: null, payment: real } }),
    db.payment.count({ where: { orderId: null } }),
  ]);
  return {
    invoicedCents: invoiced._sum.outstandingCents ?? 0,
    receivedCents: received._sum.amountCents ?? 0,
    refundedCents: refunded._sum.amountCents ?? 0,
    unmatchedCount,
    testKeyCount: usesTestKey() ? 0 : await db.payment.count({ where: TEST_KEY_PAYMENTS }),
  };
}

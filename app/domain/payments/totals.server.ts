import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";

export interface PaymentTotals {
  invoicedCents: number;
  receivedCents: number;
  refundedCents: number;
  unmatchedCount: number;
}

/** What is owed now, and the real money that moved in the last 30 days. */
export async function paymentTotals(): Promise<PaymentTotals> {
  const recently = { gte: fromNow(-30 * DAY_MS) };
  const real = { isTest: false, currency: "usd" };
  const _sum = { amountCents: true } as const;
  const [invoiced, received, refunded, unmatchedCount] = await Promise.all([
    db.order.aggregate({
      _sum: { priceCents: true },
      where: { status: "open", isTest: false, OR: [{ method: "invoice" }, { kind: "afterwards" }] },
    }),
    db.payment.aggregate({ _sum, where: { ...real, receivedAt: recently } }),
    db.refund.aggregate({ _sum, where: { appliedAt: recently, payment: real } }),
    db.payment.count({ where: { orderId: null } }),
  ]);
  return {
    invoicedCents: invoiced._sum.priceCents ?? 0,
    receivedCents: received._sum.amountCents ?? 0,
    refundedCents: refunded._sum.amountCents ?? 0,
    unmatchedCount,
  };
}

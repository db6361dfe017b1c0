import { db } from "~/platform/db/client.server";

/**
 * Revenue has one definition: payments less refunds, without test orders. Imports and grants have
 * no payment, so they never count. With `userId` it is that client's total spent.
 */
export async function revenueCents(userId?: string): Promise<number> {
  const payment = { isTest: false, currency: "usd", order: userId ? { userId } : undefined };
  const [paid, refunded] = await Promise.all([
    db.payment.aggregate({ _sum: { amountCents: true }, where: payment }),
    db.refund.aggregate({
      _sum: { amountCents: true },
      where: { appliedAt: { not: null }, payment },
    }),
  ]);
  return (paid._sum.amountCents ?? 0) - (refunded._sum.amountCents ?? 0);
}

import type Stripe from "stripe";
import { now, SECOND_MS } from "~/platform/clock";
import type { Payment, StripeFee, Tx } from "~/platform/db/client.server";
import { addDays } from "../../basics/days";
import { prorate } from "../../basics/numbers";
import { fromStripeAmount } from "../../basics/stripe-amounts";
import { recordEvent } from "../../events/record.server";
import { businessDate } from "../../settings/books.server";
import { readSettings } from "../../settings/store.server";

/** A fee as Stripe reports it. `countsOn` is its own day, whether or not that is still open. */
export type ReadFee = Omit<StripeFee, "readAt">;

/** Null at first, and only an id for a key that may not read it. */
function settlementOf({ balance_transaction }: Stripe.Charge): Stripe.BalanceTransaction | null {
  return typeof balance_transaction === "object" ? balance_transaction : null;
}

/** In the charge's currency, at the rate at which it was settled. Null while that is unknown. */
function convert(
  charge: Stripe.Charge,
  { fee, currency }: Stripe.BalanceTransaction,
): number | null {
  if (currency === charge.currency) return fromStripeAmount(fee, currency);
  const settled = settlementOf(charge);
  if (settled?.currency !== currency) return null;
  return fromStripeAmount(prorate(fee, charge.amount, settled.amount), charge.currency);
}

/** A payment's own fee counts on the payment's day, and a dispute's on the day that it was taken. */
export function feesOf(
  payment: Payment,
  charge: Stripe.Charge,
  disputes: Stripe.Dispute[] = [],
): ReadFee[] {
  if (charge.status !== "succeeded" || charge.currency !== payment.currency) return [];
  const settled = settlementOf(charge);
  const ofDisputes = disputes.flatMap((dispute) => dispute.balance_transactions);
  const transactions = [...(settled ? [settled] : []), ...ofDisputes.filter(({ fee }) => fee)];

  return transactions.flatMap((transaction): ReadFee[] => {
    const amountCents = convert(charge, transaction);
    if (amountCents === null) return [];
    const { id, fee, currency, created } = transaction;
    const kind = transaction === settled ? "payment" : "dispute";
    const takenAt = new Date(created * SECOND_MS);
    const isLater = kind === "dispute" && takenAt > payment.receivedAt;
    return [
      {
        id,
        paymentId: payment.id,
        kind,
        amountCents,
        balanceCents: fromStripeAmount(fee, currency),
        balanceCurrency: currency,
        countsOn: businessDate(isLater ? takenAt : payment.receivedAt),
      },
    ];
  });
}

/** Stores those that are new. One of a closed day counts on the first open one. */
export async function recordFees(tx: Tx, fees: ReadFee[]): Promise<void> {
  const where = { id: { in: fees.map(({ id }) => id) } };
  const stored = await tx.stripeFee.findMany({ where, select: { id: true } });
  const fresh = fees.filter((fee) => !stored.some(({ id }) => id === fee.id));
  if (fresh.length === 0) return;

  const { closedThrough } = await readSettings(tx, "books");
  const firstOpenDay = closedThrough ? addDays(closedThrough, 1) : "";
  await tx.stripeFee.createMany({
    data: fresh.map((fee) => ({
      ...fee,
      countsOn: fee.countsOn < firstOpenDay ? firstOpenDay : fee.countsOn,
      readAt: now(),
    })),
  });
  await recordEvent(tx, { type: "payment.fees_read" });
}

import type { Account } from "./account";
import { isWithheld } from "./disputes";

/** Payments less refunds and disputes, before fees and conversion. There are no payouts. */
export function balanceOf(account: Account): object {
  const totals = new Map([["usd", 0]]);
  function add(currency: string, amount: number): void {
    totals.set(currency, (totals.get(currency) ?? 0) + amount);
  }

  for (const charge of account.charges.values()) {
    if (charge.paid) add(charge.currency, charge.amount - charge.amount_refunded);
  }
  for (const dispute of account.disputes.values()) {
    if (isWithheld(dispute)) add(dispute.currency, -dispute.amount);
  }
  const available = [...totals].map(([currency, amount]) => ({ amount, currency }));
  const pending = available.map(({ currency }) => ({ amount: 0, currency }));
  return { object: "balance", available, pending, livemode: account.livemode };
}

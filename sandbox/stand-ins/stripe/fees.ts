/** The movements of the account's balance, and what Stripe keeps of each. */
import { type Account, newId, nowSeconds } from "./account";
import type { StandInBalanceTransaction, StandInDispute } from "./objects";

/** Stripe's list prices in the US, taken in the smallest unit of whichever currency. */
const CARD_SHARE = 0.029;
const CARD_FIXED = 30;
const DISPUTE_FEE = 1500;

export interface FeeSettings {
  /** Null: the balance is in each charge's own currency. The rate is between smallest units. */
  settlement: { currency: string; rate: number } | null;
  /** While true, a new charge has no balance transaction, as for up to an hour at Stripe. */
  areFeesLate: boolean;
}

type Movement = Pick<
  StandInBalanceTransaction,
  "source" | "type" | "reporting_category" | "amount" | "currency" | "created"
>;

function book(
  account: Account,
  movement: Movement,
  feeOn: (amount: number) => number,
): StandInBalanceTransaction {
  const { settlement } = account;
  const conversion = settlement?.currency === movement.currency ? null : settlement;
  const amount = Math.round(movement.amount * (conversion?.rate ?? 1));
  const currency = conversion?.currency ?? movement.currency;
  const fee = feeOn(amount);
  const transaction: StandInBalanceTransaction = {
    ...movement,
    id: newId("txn"),
    object: "balance_transaction",
    amount,
    currency,
    exchange_rate: conversion?.rate ?? null,
    fee,
    fee_details: fee === 0 ? [] : [{ amount: fee, currency, type: "stripe_fee" }],
    net: amount - fee,
  };
  account.balanceTransactions.set(transaction.id, transaction);
  return transaction;
}

/** Books the charges and refunds made since the last look. A refund gives no fee back. */
export function balanceTransactionsBySource(
  account: Account,
): Map<string, StandInBalanceTransaction> {
  const booked = new Map([...account.balanceTransactions.values()].map((row) => [row.source, row]));
  if (account.areFeesLate) return booked;

  for (const { id: source, amount, currency, created, paid } of account.charges.values()) {
    if (!paid || booked.has(source)) continue;
    const kind = { type: "charge", reporting_category: "charge" } as const;
    const feeOn = (gross: number): number => Math.round(gross * CARD_SHARE) + CARD_FIXED;
    booked.set(source, book(account, { ...kind, source, amount, currency, created }, feeOn));
  }
  for (const { id: source, amount, currency, created } of account.refunds.values()) {
    if (booked.has(source)) continue;
    const kind = { type: "refund", reporting_category: "refund" } as const;
    const movement = { ...kind, source, amount: -amount, currency, created };
    booked.set(
      source,
      book(account, movement, () => 0),
    );
  }
  return booked;
}

/** Withdrawing the money costs a fee, which stays with Stripe when the money is reinstated. */
export function moveDisputedFunds(
  account: Account,
  dispute: StandInDispute,
  direction: "withdrawn" | "reinstated",
): void {
  const isWithdrawn = direction === "withdrawn";
  const movement: Movement = {
    source: dispute.id,
    type: "adjustment",
    reporting_category: isWithdrawn ? "dispute" : "dispute_reversal",
    amount: isWithdrawn ? -dispute.amount : dispute.amount,
    currency: dispute.currency,
    created: nowSeconds(account),
  };
  dispute.balance_transactions.push(book(account, movement, () => (isWithdrawn ? DISPUTE_FEE : 0)));
}

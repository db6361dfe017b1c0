/** The lists in which fees can be read. */
import { z } from "zod";
import type { Account } from "./account";
import { balanceTransactionsBySource } from "./fees";
import { listPage } from "./lists";
import { listOf, listParams } from "./params";

export const chargeListParams = listParams.extend({
  expand: listOf(z.literal("data.balance_transaction")).optional(),
});

export const transactionListParams = listParams.omit({ payment_intent: true });

export function listCharges(account: Account, params: z.output<typeof chargeListParams>): object {
  const transactions = balanceTransactionsBySource(account);
  const page = listPage(account.charges, params);
  const data = page.data.map((charge) => {
    const transaction = transactions.get(charge.id);
    const balance_transaction = (params.expand ? transaction : transaction?.id) ?? null;
    return { ...charge, balance_transaction };
  });
  return { ...page, data };
}

export function listBalanceTransactions(
  account: Account,
  params: z.output<typeof transactionListParams>,
): object {
  balanceTransactionsBySource(account);
  return listPage(account.balanceTransactions, params);
}

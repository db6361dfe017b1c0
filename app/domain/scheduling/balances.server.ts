import type { Tx } from "~/platform/db/client.server";
import { type Balance, balancesOf } from "../ledger/balance.server";

export interface BalanceQuery {
  clientId: string;
  /** Null means the first service that has time left. */
  service: string | null;
  isTest: boolean;
  /** Set when nobody chose between test and real minutes, so that `isTest` is only a preference. */
  acceptsEither?: boolean;
}

type Spendable = Pick<Balance, "service" | "isTest" | "availableMinutes">;

export interface BalanceChoice {
  balances: Spendable[];
  chosen: Spendable | null;
}

/** The balances that have time left, and the one that the query means. */
export async function chooseBalance(reader: Tx, query: BalanceQuery): Promise<BalanceChoice> {
  const balances = (await balancesOf(reader, query.clientId))
    .filter((balance) => balance.availableMinutes > 0)
    .map(({ service, isTest, availableMinutes }) => ({ service, isTest, availableMinutes }));
  const wanted = query.service ?? balances[0]?.service;
  const matching = balances.filter(({ service }) => service === wanted);
  const fallback = query.acceptsEither ? matching[0] : null;
  const chosen = matching.find(({ isTest }) => isTest === query.isTest) ?? fallback ?? null;
  return { balances, chosen };
}

import type { Tx } from "~/platform/db/client.server";
import { ANY_SERVICE, idsOf } from "../catalog/services";
import { activeServices } from "../catalog/store.server";
import { type Balance, balancesOf } from "../ledger/balance.server";

export interface BalanceQuery {
  clientId: string;
  /** Null or `ANY_SERVICE` means the first service that has time left. */
  service: string | null;
  isTest: boolean;
  /** Set when nobody chose between test and real minutes, so that `isTest` is only a preference. */
  acceptsEither?: boolean;
}

/** What can be booked for one service. */
interface Spendable extends Pick<Balance, "service" | "isTest" | "availableMinutes"> {
  /** The part that is hours for any service, which the other services count too. */
  sharedMinutes: number;
}

export interface BalanceChoice {
  balances: Spendable[];
  chosen: Spendable | null;
}

/** Services with hours of their own come first. Hours for any service open the active ones too. */
function spendableFrom(held: Balance[], isTest: boolean): Spendable[] {
  const minutes = new Map(
    held
      .filter((balance) => balance.isTest === isTest && balance.availableMinutes > 0)
      .map(({ service, availableMinutes }) => [service, availableMinutes]),
  );
  const sharedMinutes = minutes.get(ANY_SERVICE) ?? 0;
  minutes.delete(ANY_SERVICE);
  const opened = sharedMinutes > 0 ? idsOf(activeServices()) : [];
  return [...new Set([...minutes.keys(), ...opened])].map((service) => ({
    service,
    isTest,
    availableMinutes: (minutes.get(service) ?? 0) + sharedMinutes,
    sharedMinutes,
  }));
}

/** The services that have time left, and the one that the query means. */
export async function chooseBalance(reader: Tx, query: BalanceQuery): Promise<BalanceChoice> {
  const held = await balancesOf(reader, query.clientId);
  const balances = [false, true].flatMap((isTest) => spendableFrom(held, isTest));
  const named = query.service === ANY_SERVICE ? null : query.service;
  const wanted = named ?? balances[0]?.service;
  const matching = balances.filter(({ service }) => service === wanted);
  const fallback = query.acceptsEither ? matching[0] : null;
  const chosen = matching.find(({ isTest }) => isTest === query.isTest) ?? fallback ?? null;
  return { balances, chosen };
}

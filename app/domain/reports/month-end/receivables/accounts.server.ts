import { sum } from "../../../basics/numbers";
import { clientAt } from "../../../orders/former-clients";
import { balanceBefore } from "../money/history";
import { isWithin, type Kind } from "../money/kinds";
import type { ReportPeriod } from "../period.server";
import type { Age } from "./ages";
import { balanceAfter, ordersOf } from "./balances.server";
import { type Heading, KINDS_UNDER, shownUnder } from "./headings";

type Key = "opening" | "closing" | Age | Kind;

/** A client's balances, what makes up the closing one by age, and the movement between them by kind. */
export interface Account {
  clientId: string | null;
  cents: Partial<Record<Key, number>>;
}

export function centsIn({ cents }: Account, ...keys: Key[]): number {
  return sum(keys.map((key) => cents[key] ?? 0));
}

export function centsUnder(account: Account, heading: Heading): number {
  return shownUnder(heading, centsIn(account, ...KINDS_UNDER[heading]));
}

function largestFirst(a: Account, b: Account): number {
  return (
    centsIn(b, "closing") - centsIn(a, "closing") ||
    centsUnder(b, "invoiced") - centsUnder(a, "invoiced") ||
    (String(a.clientId) < String(b.clientId) ? -1 : 1)
  );
}

export interface Accounts {
  clients: Account[];
  total: Account;
}

export async function accountsOf(period: ReportPeriod): Promise<Accounts> {
  const total: Account = { clientId: null, cents: {} };
  const clients = new Map<string, Account>();
  function add(clientId: string, key: Key, cents: number): void {
    if (cents === 0) return;
    const own = clients.get(clientId) ?? { clientId, cents: {} };
    clients.set(clientId, own);
    for (const account of [own, total]) account.cents[key] = (account.cents[key] ?? 0) + cents;
  }

  const start = period.startsAt.getTime();
  for await (const orders of ordersOf(period)) {
    for (const moved of orders) {
      add(clientAt(moved.order, start - 1), "opening", balanceBefore(moved.movements, start));
      for (const movement of moved.movements) {
        if (isWithin(period, movement)) add(movement.clientId, movement.kind, movement.cents);
      }
      for (const { clientId, age, cents } of balanceAfter(period, moved)) {
        add(clientId, "closing", cents);
        add(clientId, age, cents);
      }
    }
  }
  return { clients: [...clients.values()].sort(largestFirst), total };
}

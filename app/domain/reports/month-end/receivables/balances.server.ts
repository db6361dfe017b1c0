import { clientAt } from "../../../orders/former-clients";
import { businessDate } from "../../../settings/books.server";
import { ordersMovedIn, unsettledOrders } from "../money/histories.server";
import { balanceBefore, type Movement, movementsOf, type OrderHistory } from "../money/history";
import { monthByMonth, periodOf, type ReportPeriod } from "../period.server";
import { type Age, ageOf, daysPastDue } from "./ages";

const LAST_DAY = "2999-12-31";

export interface MovedOrder {
  order: OrderHistory;
  movements: Movement[];
}

/**
 * Every order that had a balance or a movement in a period, once. Such an order is unsettled today or
 * has moved since the period began, so nothing older is read. Those that are unsettled come first, and
 * one that is paid meanwhile is not missed.
 */
export async function* ordersOf(period: ReportPeriod): AsyncGenerator<MovedOrder[]> {
  const seen = new Set<string>();
  const unseen = (orders: OrderHistory[]): MovedOrder[] =>
    orders.flatMap((order) => {
      if (seen.has(order.id)) return [];
      seen.add(order.id);
      return { order, movements: movementsOf(order) };
    });

  yield unseen(await unsettledOrders(period.endsAt));
  const since = periodOf({ from: period.from, to: LAST_DAY });
  yield* monthByMonth(since, async (month) => unseen(await ordersMovedIn(month, period.endsAt)));
}

export interface Balance {
  orderId: string;
  clientId: string;
  /** The last millisecond of the day. */
  at: number;
  /** Below zero, money is due back. */
  cents: number;
  issuedOn: string;
  dueOn: string;
  daysLate: number;
  age: Age;
}

/** How an order stood as the last of some days ended, unless it was settled. Without a due date, it is due when issued. */
export function balanceAfter(
  { to, endsAt }: Pick<ReportPeriod, "to" | "endsAt">,
  { order, movements }: MovedOrder,
): Balance[] {
  const cents = balanceBefore(movements, endsAt.getTime());
  if (cents === 0) return [];
  const at = endsAt.getTime() - 1;
  const sale =
    order.sales.find(({ kind, issuedAt }) => kind === "invoice" && Date.parse(issuedAt) <= at) ??
    order.sales[0];
  const issuedOn = sale ? businessDate(new Date(sale.issuedAt)) : to;
  const dueOn = sale?.dueOn ?? issuedOn;
  const daysLate = cents > 0 ? daysPastDue(dueOn, to) : 0;
  const keys = { orderId: order.id, clientId: clientAt(order, at), at };
  return [{ ...keys, cents, issuedOn, dueOn, daysLate, age: ageOf(cents, daysLate) }];
}

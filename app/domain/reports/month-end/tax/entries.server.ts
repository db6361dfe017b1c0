import { sum } from "../../../basics/numbers";
import { cashEntriesIn, isInSiteCurrency } from "../cash/entries.server";
import type { ReportQuery } from "../definition.server";
import { ordersMovedIn } from "../money/histories.server";
import { movementsOf, type OrderHistory } from "../money/history";
import { type Entry, isWithin, type Kind, oldestFirst } from "../money/kinds";
import { monthByMonth, type ReportPeriod } from "../period.server";
import { splitByPayment } from "./by-payment";
import { type CategoryShare, layoutOf, NO_SALE } from "./split";

/** What one movement adds under one rate. */
export interface TaxEntry extends Entry, CategoryShare {}

const SALES: Kind[] = ["invoice", "receipt", "receipt_replaced", "payment", "matched"];

/** Anything else takes from the sales, or corrects what did. */
export function isSale({ kind }: TaxEntry): boolean {
  return SALES.includes(kind);
}

export function taxOf({ partCents }: Pick<TaxEntry, "partCents">): number {
  return sum(partCents);
}

function entriesOf(order: OrderHistory, month: ReportPeriod, isByPayment: boolean): TaxEntry[] {
  const layout = layoutOf(order);
  const movements = movementsOf(order);
  const splits = isByPayment
    ? splitByPayment(order, layout, movements)
    : movements.flatMap((movement) =>
        movement.sold ? { movement, split: layout.split(movement.sold) } : [],
      );
  return splits
    .filter(({ movement }) => isWithin(month, movement))
    .flatMap(({ movement: { kind, at, orderId, clientId, documentId }, split }) =>
      layout.shares(split).map((share) => ({ kind, at, orderId, clientId, documentId, ...share })),
    );
}

async function unmatchedIn(month: ReportPeriod): Promise<TaxEntry[]> {
  return (await cashEntriesIn(month))
    .filter((entry) => !entry.clientId && entry.amountCents !== 0 && isInSiteCurrency(entry))
    .map(({ kind, at, orderId, amountCents }) => ({
      ...{ kind, at, orderId, clientId: null },
      ...{ category: NO_SALE, netCents: amountCents, partCents: [] },
    }));
}

/** Oldest first, a month in each piece. */
export function taxEntriesOf({ period, filter }: ReportQuery): AsyncGenerator<TaxEntry[]> {
  const isByPayment = filter.basis === "payment";
  return monthByMonth(period, async (month) => {
    const entries = (await ordersMovedIn(month)).flatMap((order) =>
      entriesOf(order, month, isByPayment),
    );
    return [...entries, ...(isByPayment ? await unmatchedIn(month) : [])].sort(oldestFirst);
  });
}

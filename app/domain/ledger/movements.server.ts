/** Keeps the journal of `HoursMovement` in step with the ledger and the lots' prices. */
import { insertRows } from "~/platform/db/bulk.server";
import { beforeCommit, type Lot, type MovementKind, type Tx } from "~/platform/db/client.server";
import { batchesOf, groupsOf } from "../basics/batches";
import { bookingTime, businessDate } from "../settings/books.server";
import { readSettings } from "../settings/store.server";
import { type Movement, movementsOf, type Step, type ValuedEntry } from "./valuation";

export const LOTS_AT_ONCE = 500;

export interface LotRecord extends Pick<Step, "lot" | "isWithheld" | "entries" | "cappedOn"> {
  history: Movement[];
}

/** The real lots among these, with their movements and the entries that have none yet. */
export async function readLotRecords(tx: Tx, ids: string[]): Promise<LotRecord[]> {
  const undone = { select: { id: true }, where: { undoneAt: { not: null } } } as const;
  const lots = await tx.lot.findMany({
    where: { id: { in: ids }, isTest: false },
    include: {
      order: { select: { status: true, isOnTerms: true, payments: undone } },
      capped: { orderBy: { lastDay: "asc" } },
    },
  });
  const where = { lotId: { in: ids } };
  const movements = await tx.hoursMovement.findMany({ where, orderBy: { id: "asc" } });
  const histories = groupsOf(movements, ({ lotId }) => lotId);
  const lastValued = (lotId: string): number =>
    histories.get(lotId)?.findLast(({ entryId }) => entryId !== null)?.entryId ?? 0;

  const entries: ValuedEntry[] = await tx.ledgerEntry.findMany({
    where: { ...where, id: { gt: Math.min(...ids.map(lastValued)) } },
    include: { session: { select: { workedOn: true } } },
    orderBy: { id: "asc" },
  });
  const entriesByLot = groupsOf(entries, ({ lotId }) => lotId);
  return lots.map(({ order, capped, ...lot }) => {
    const valuedId = lastValued(lot.id);
    return {
      lot,
      isWithheld: order?.status === "open" && !order.isOnTerms && order.payments.length > 0,
      cappedOn: capped.at(-1)?.lastDay,
      history: histories.get(lot.id) ?? [],
      entries: (entriesByLot.get(lot.id) ?? []).filter(({ id }) => id > valuedId),
    };
  });
}

export async function storeMovements(tx: Tx, movements: Movement[]): Promise<void> {
  if (movements.length > 0) await insertRows(tx, "HoursMovement", movements);
}

/** By the id of the lot, why its price changed, if it did. */
type Changes = Map<string, MovementKind | undefined>;

const changesIn = new WeakMap<Tx, Changes>();

async function valueChanges(tx: Tx, changes: Changes): Promise<void> {
  const { closedThrough } = await readSettings(tx, "books");
  const days = { today: businessDate(bookingTime()), closedThrough, dayOf: businessDate };
  for (const ids of batchesOf([...changes.keys()], LOTS_AT_ONCE)) {
    const movements = (await readLotRecords(tx, ids)).flatMap(({ history, ...record }) =>
      movementsOf(history, { ...record, ...days, repricedAs: changes.get(record.lot.id) }),
    );
    await storeMovements(tx, movements);
  }
}

/**
 * Values what the transaction does to a lot, once it has done it all: a refund lowers the price in
 * one step and takes the minutes in another.
 */
export function valueBeforeCommit(tx: Tx, lotId: string, repricedAs?: MovementKind): void {
  const changes: Changes = changesIn.get(tx) ?? new Map();
  if (changes.size === 0) beforeCommit(() => valueChanges(tx, changes));
  changesIn.set(tx, changes.set(lotId, repricedAs ?? changes.get(lotId)));
}

/** The only way that a lot's price changes. `as` is where the prepaid report shows the difference. */
export async function repriceLot(
  tx: Tx,
  lot: Pick<Lot, "id" | "priceCents">,
  priceCents: number,
  as: "sold" | "granted" | "refunded",
): Promise<void> {
  if (priceCents === lot.priceCents) return;
  await tx.lot.update({ where: { id: lot.id }, data: { priceCents } });
  valueBeforeCommit(tx, lot.id, as);
}

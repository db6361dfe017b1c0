import { now } from "~/platform/clock";
import type { Lot, Prisma, Tx } from "~/platform/db/client.server";
import { ANY_SERVICE } from "../catalog/services";
import { balanceServiceIds } from "../catalog/store.server";
import { availableMinutes, type LotFigures, type TimeSplit } from "./lot";
import { withSplits } from "./split.server";

/** Test and real minutes never mix, so they are separate purses. */
export interface Purse {
  clientId: string;
  service: string;
  isTest: boolean;
}

export interface Balance extends LotFigures, TimeSplit {
  service: string;
  isTest: boolean;
}

/**
 * The lots that serve a purse, in spending order: the first to expire, then one for its service
 * before one for any, then the oldest.
 */
export async function lotsServing(reader: Tx, purse: Purse): Promise<Lot[]> {
  const { clientId, service, isTest } = purse;
  const oldestFirst = await reader.lot.findMany({
    where: { clientId, service: { in: [service, ANY_SERVICE] }, isTest, voidedAt: null },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const end = (lot: Lot): number => lot.expiresAt?.getTime() ?? Number.MAX_SAFE_INTEGER;
  const breadth = (lot: Lot): number => Number(lot.service === ANY_SERVICE);
  return oldestFirst.sort((a, b) => end(a) - end(b) || breadth(a) - breadth(b));
}

/** Those of them that can be booked. */
export async function spendableLots(reader: Tx, purse: Purse): Promise<Lot[]> {
  return (await lotsServing(reader, purse)).filter((lot) => availableMinutes(lot, now()) > 0);
}

/** One balance for each purse that the lots fall in. */
export function sumBalances(lots: (Lot & TimeSplit)[]): Balance[] {
  const purses = [false, true].flatMap((isTest) =>
    balanceServiceIds().map((service) => ({ service, isTest })),
  );
  return purses.flatMap(({ service, isTest }) => {
    const held = lots.filter((lot) => lot.service === service && lot.isTest === isTest);
    if (held.length === 0) return [];
    const sum = (figure: keyof (LotFigures & TimeSplit)): number =>
      held.reduce((total, lot) => total + lot[figure], 0);
    return {
      service,
      isTest,
      totalMinutes: sum("totalMinutes"),
      usedMinutes: sum("usedMinutes"),
      reservedMinutes: sum("reservedMinutes"),
      availableMinutes: sum("availableMinutes"),
      heldMinutes: sum("heldMinutes"),
      expiredMinutes: sum("expiredMinutes"),
    };
  });
}

export async function balancesOf(reader: Tx, clientId: string): Promise<Balance[]> {
  const lots = await reader.lot.findMany({ where: { clientId, voidedAt: null } });
  return sumBalances(await withSplits(reader, lots));
}

/** The lots of which any minutes are used or booked. */
export const DRAWN_ON = {
  OR: [{ usedMinutes: { gt: 0 } }, { reservedMinutes: { gt: 0 } }],
} satisfies Prisma.LotWhereInput;

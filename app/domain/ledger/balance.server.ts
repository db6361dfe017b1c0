import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import { SERVICE_IDS } from "../catalog/services";
import { availableMinutes, type LotFigures } from "./lot";

/** Test and real minutes never mix, so they are separate purses. */
export interface Purse {
  userId: string;
  service: string;
  isTest: boolean;
}

export interface Balance extends LotFigures {
  service: string;
  isTest: boolean;
  availableMinutes: number;
}

/** The lots that can be booked, in spending order: the first to expire, then the oldest. */
export async function spendableLots(
  reader: Tx,
  { userId, service, isTest }: Purse,
): Promise<Lot[]> {
  const lots = await reader.lot.findMany({
    where: { userId, service, isTest, voidedAt: null },
    orderBy: [{ expiresAt: { sort: "asc", nulls: "last" } }, { createdAt: "asc" }, { id: "asc" }],
  });
  return lots.filter((lot) => availableMinutes(lot, now()) > 0);
}

/** One balance for each purse that the lots fall in. */
function sumBalances(lots: Lot[]): Balance[] {
  const purses = [false, true].flatMap((isTest) =>
    SERVICE_IDS.map((service) => ({ service, isTest })),
  );
  return purses.flatMap(({ service, isTest }) => {
    const held = lots.filter((lot) => lot.service === service && lot.isTest === isTest);
    if (held.length === 0) return [];
    const sum = (minutesOf: (lot: Lot) => number): number =>
      held.reduce((total, lot) => total + minutesOf(lot), 0);
    return {
      service,
      isTest,
      totalMinutes: sum((lot) => lot.totalMinutes),
      usedMinutes: sum((lot) => lot.usedMinutes),
      reservedMinutes: sum((lot) => lot.reservedMinutes),
      availableMinutes: sum((lot) => availableMinutes(lot, now())),
    };
  });
}

export async function balancesOf(reader: Tx, userId: string): Promise<Balance[]> {
  return sumBalances(await reader.lot.findMany({ where: { userId, voidedAt: null } }));
}

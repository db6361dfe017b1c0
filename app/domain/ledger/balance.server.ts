import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import { serviceIds } from "../catalog/store.server";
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

/** The lots that can be booked, in spending order: the first to expire, then the oldest. */
export async function spendableLots(
  reader: Tx,
  { clientId, service, isTest }: Purse,
): Promise<Lot[]> {
  const lots = await reader.lot.findMany({
    where: { clientId, service, isTest, voidedAt: null },
    orderBy: [{ expiresAt: { sort: "asc", nulls: "last" } }, { createdAt: "asc" }, { id: "asc" }],
  });
  return lots.filter((lot) => availableMinutes(lot, now()) > 0);
}

/** One balance for each purse that the lots fall in. */
function sumBalances(lots: (Lot & TimeSplit)[]): Balance[] {
  const purses = [false, true].flatMap((isTest) =>
    serviceIds().map((service) => ({ service, isTest })),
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

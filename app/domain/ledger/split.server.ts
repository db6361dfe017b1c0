import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import { availableMinutes, freeMinutes, hasExpired, heldMinutes, type TimeSplit } from "./lot";

/** The minutes that expiry has taken out of each lot's total, by lot id. */
async function writtenOff(reader: Tx, lots: Lot[]): Promise<Map<string, number>> {
  if (lots.length === 0) return new Map();
  const sums = await reader.ledgerEntry.groupBy({
    by: ["lotId"],
    where: { lotId: { in: lots.map(({ id }) => id) }, kind: "expire" },
    _sum: { totalDelta: true },
  });
  return new Map(sums.map(({ lotId, _sum }) => [lotId, -(_sum.totalDelta ?? 0)]));
}

export async function writtenOffFrom(reader: Tx, lot: Lot): Promise<number> {
  return (await writtenOff(reader, [lot])).get(lot.id) ?? 0;
}

/** Adds to each lot where its minutes are. Expired ones count before they are written off, too. */
export async function withSplits<Row extends Lot>(
  reader: Tx,
  lots: Row[],
): Promise<(Row & TimeSplit)[]> {
  const at = now();
  // A retainer's cap can expire some of a lot before its date.
  const expired = lots.filter((lot) => hasExpired(lot, at) || lot.validFromOn);
  const gone = await writtenOff(reader, expired);
  return lots.map((lot) => ({
    ...lot,
    availableMinutes: availableMinutes(lot, at),
    heldMinutes: heldMinutes(lot, at),
    expiredMinutes: (hasExpired(lot, at) ? freeMinutes(lot) : 0) + (gone.get(lot.id) ?? 0),
  }));
}

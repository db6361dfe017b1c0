import { now } from "~/platform/clock";
import type { CappedMinutes, Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { groupsOf } from "../basics/batches";
import { idsOf } from "../catalog/services";
import { postEntry } from "./entries.server";
import { freeMinutes, hasExpired } from "./lot";

/** By lot, the earliest first. Only a retainer's lot can have any. */
export async function cappedMinutesOf(
  reader: Tx,
  lots: Lot[],
): Promise<Map<string, CappedMinutes[]>> {
  const lotIds = idsOf(lots.filter(({ validFromOn }) => validFromOn));
  if (lotIds.length === 0) return new Map();
  const rows = await reader.cappedMinutes.findMany({
    where: { lotId: { in: lotIds } },
    orderBy: { lastDay: "asc" },
  });
  return groupsOf(rows, ({ lotId }) => lotId);
}

async function noteCapped(tx: Tx, capped: CappedMinutes): Promise<void> {
  const { lotId, lastDay, minutes } = capped;
  await tx.cappedMinutes.upsert({
    where: { lotId_lastDay: { lotId, lastDay } },
    create: capped,
    update: { minutes: { increment: minutes } },
  });
}

/** Expires some of a lot's minutes before its date. `lastDay` is the last on which they were valid. */
export async function capMinutes(
  tx: Tx,
  { actor, lot, ...capped }: { actor: Principal; lot: Lot; lastDay: string; minutes: number },
): Promise<void> {
  await noteCapped(tx, { lotId: lot.id, ...capped });
  const change = { total: -capped.minutes };
  await postEntry(tx, {
    actor,
    lot,
    kind: "expire",
    change,
    reason: "Hours above the rollover cap expired",
  });
}

interface Returned {
  actor: Principal;
  /** As it was before it got them back. */
  before: Lot;
  workedOn: string;
  minutes: number;
}

/** Minutes that come back from work dated before a cap would have been above it too. */
export async function capReturned(
  tx: Tx,
  { actor, before, workedOn, minutes }: Returned,
): Promise<void> {
  const cuts = (await cappedMinutesOf(tx, [before])).get(before.id);
  const cut = cuts?.find(({ lastDay }) => lastDay >= workedOn);
  if (!cut) return;
  const lot = await tx.lot.findUniqueOrThrow({ where: { id: before.id } });
  // Past the lot's own date they have been written off already.
  if (hasExpired(lot, now())) return noteCapped(tx, { ...cut, minutes });
  // A refund may have claimed some.
  const freed = freeMinutes(lot) - freeMinutes(before);
  if (freed > 0) await capMinutes(tx, { actor, lot, lastDay: cut.lastDay, minutes: freed });
}

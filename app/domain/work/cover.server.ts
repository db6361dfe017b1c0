import { now } from "~/platform/clock";
import type { CappedMinutes, Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { sum } from "../basics/numbers";
import { lotsServing, type Purse } from "../ledger/balance.server";
import { cappedMinutesOf } from "../ledger/capped.server";
import { postEntry } from "../ledger/entries.server";
import { expiryDate } from "../ledger/expiry.server";
import { freeMinutes, hasExpired, type TimeSplit } from "../ledger/lot";
import { withSplits } from "../ledger/split.server";
import { businessDate } from "../settings/books.server";
import { type Cover, planCover } from "./cover-plan";

/** What a cap expired comes first, as it was valid for a shorter time than the rest. */
function coversOf(lot: Lot & TimeSplit, capped: CappedMinutes[]): Cover[] {
  const whole = {
    id: lot.id,
    lotId: lot.id,
    isCapped: false,
    service: lot.service,
    firstDay: lot.validFromOn ?? businessDate(lot.createdAt),
    lastDay: expiryDate(lot.expiresAt),
    coversEarlierWork: lot.validFromOn === null,
    isAvailableToday: !hasExpired(lot, now()),
  };
  let expired = lot.expiredMinutes;
  const early = capped.map(({ lastDay, minutes: cut }) => {
    // A refund may have taken some of them since.
    const minutes = Math.min(cut, expired);
    expired -= minutes;
    const id = `${lot.id}:${lastDay}`;
    return { ...whole, id, isCapped: true, minutes, lastDay, isAvailableToday: false };
  });
  return [...early, { ...whole, minutes: lot.availableMinutes + expired }];
}

/** Keeps the lots' order. One that is frozen by a dispute covers nothing. */
export async function asCovers(reader: Tx, lots: Lot[]): Promise<Cover[]> {
  const unfrozen = lots.filter(({ frozenAt }) => !frozenAt);
  const capped = await cappedMinutesOf(reader, unfrozen);
  return (await withSplits(reader, unfrozen)).flatMap((lot) =>
    coversOf(lot, capped.get(lot.id) ?? []),
  );
}

interface Draw {
  actor: Principal;
  session: Purse & { id: string };
  date: string;
  minutes: number;
  /** Shown to the client on the statement. */
  reason: string;
  /** The only lots to draw on. */
  lotIds?: string[];
}

async function spend(
  tx: Tx,
  { actor, session, reason }: Draw,
  { lotId, isCapped, lastDay }: Cover,
  minutes: number,
): Promise<void> {
  let lot = await tx.lot.update({ where: { id: lotId }, data: { lastUsedAt: now() } });
  if (isCapped && lastDay) {
    await tx.cappedMinutes.update({
      where: { lotId_lastDay: { lotId, lastDay } },
      data: { minutes: { decrement: minutes } },
    });
  }
  const expired = isCapped ? minutes : minutes - freeMinutes(lot);
  if (expired > 0) {
    lot = await postEntry(tx, {
      actor,
      lot,
      kind: "expire",
      change: { total: expired },
      reason: "Expired hours restored for earlier work",
    });
  }
  const change = { used: minutes };
  await postEntry(tx, { actor, lot, kind: "use", change, reason, sessionId: session.id });
}

/** Pays for as many of the minutes as the client's hours can. Returns how many that was. */
export async function coverFromHours(tx: Tx, draw: Draw): Promise<number> {
  if (draw.minutes === 0) return 0;
  const lots = (await lotsServing(tx, draw.session)).filter(
    ({ id }) => draw.lotIds?.includes(id) ?? true,
  );
  const plan = planCover(await asCovers(tx, lots), draw);
  for (const { lot, minutes } of plan) await spend(tx, draw, lot, minutes);
  return sum(plan.map(({ minutes }) => minutes));
}

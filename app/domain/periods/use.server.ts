import type { CappedMinutes, Lot, RetainerPeriod, Tx } from "~/platform/db/client.server";
import { groupsOf } from "../basics/batches";
import { addDays } from "../basics/days";
import { sum } from "../basics/numbers";
import { idsOf } from "../catalog/services";
import { expiryDate } from "../ledger/expiry.server";
import { type TimeSplit, wholeOf } from "../ledger/lot";
import { withSplits } from "../ledger/split.server";
import { businessDate } from "../settings/books.server";
import type { PeriodDays } from "./calendar";

/** Where the hours of a retainer's period went: carried in + included = used + expired + carried out. */
export interface PeriodUse extends PeriodDays {
  orderId: string;
  includedMinutes: number;
  carriedInMinutes: number;
  /** By work dated in the period. */
  usedMinutes: number;
  /** At its end, or for a period that is running, by an early date or a cap that has already applied. */
  expiredMinutes: number;
  /** Booked ones among them. Once the period is over, this is what it carried out. */
  leftMinutes: number;
  bookedMinutes: number;
}

export type PeriodLot = Lot & TimeSplit & { period: RetainerPeriod; capped: CappedMinutes[] };

/** A booking keeps its minutes past their date, but no calendar is open this far ahead. */
const OUTLASTS_EXPIRY_DAYS = 366;

/** The lots that can matter to these periods, by retainer and the oldest first. */
export async function lotsAround(
  reader: Tx,
  periods: RetainerPeriod[],
): Promise<Map<string, PeriodLot[]>> {
  const [earliest] = periods.map(({ startsOn }) => startsOn).toSorted();
  if (!earliest) return new Map();
  const rows = await reader.retainerPeriod.findMany({
    where: {
      retainerId: { in: periods.map(({ retainerId }) => retainerId) },
      lot: {
        OR: [
          { expiresAt: null },
          { expiresAt: { gt: new Date(addDays(earliest, -OUTLASTS_EXPIRY_DAYS)) } },
        ],
      },
    },
    include: { lot: { include: { capped: true } } },
    orderBy: { startsOn: "asc" },
  });
  const lots = await withSplits(
    reader,
    rows.map(({ lot, ...period }) => ({ ...lot, period })),
  );
  return groupsOf(lots, ({ period }) => period.retainerId);
}

interface DatedUse {
  lotId: string;
  date: string;
  minutes: number;
}

/** What was used of the lots from a day on, by the day of the work. */
async function usesSince(reader: Tx, lots: Lot[], since: string): Promise<Map<string, DatedUse[]>> {
  const entries = await reader.ledgerEntry.findMany({
    where: {
      lotId: { in: idsOf(lots) },
      usedDelta: { not: 0 },
      // Work is never entered ahead of its day. The spare day allows for the zone.
      createdAt: { gte: new Date(addDays(since, -1)) },
    },
    select: {
      lotId: true,
      usedDelta: true,
      createdAt: true,
      session: { select: { workedOn: true } },
    },
  });
  const uses = entries.map(({ lotId, usedDelta, createdAt, session }) => ({
    lotId,
    date: session?.workedOn ?? businessDate(createdAt),
    minutes: usedDelta,
  }));
  return groupsOf(uses, ({ lotId }) => lotId);
}

function minutesOf(rows: { minutes: number }[]): number {
  return sum(rows.map(({ minutes }) => minutes));
}

/** What a lot held as a day began, worked back from what it holds now. */
function heldOn(lot: PeriodLot, uses: DatedUse[], day: string): number {
  const usedSince = minutesOf(uses.filter(({ date }) => date >= day));
  const lastDay = expiryDate(lot.expiresAt) ?? day;
  if (lastDay < day) return usedSince + lot.reservedMinutes;
  const cappedBefore = minutesOf(lot.capped.filter((cut) => cut.lastDay < day));
  return usedSince + wholeOf(lot) - lot.usedMinutes - Math.min(cappedBefore, lot.expiredMinutes);
}

function useOf(
  period: RetainerPeriod,
  lots: PeriodLot[],
  uses: Map<string, DatedUse[]>,
): PeriodUse {
  const { orderId, lotId, startsOn, endsOn } = period;
  const serving = lots.filter((lot) => lot.period.startsOn <= startsOn);
  const held = (some: PeriodLot[], day: string): number =>
    sum(some.map((lot) => heldOn(lot, uses.get(lot.id) ?? [], day)));
  const isRunning = businessDate() <= endsOn;

  const own = serving.filter(({ id }) => id === lotId);
  const includedMinutes = held(own, startsOn);
  const carriedInMinutes = held(serving, startsOn) - includedMinutes;
  const usedMinutes = minutesOf(
    serving
      .flatMap(({ id }) => uses.get(id) ?? [])
      .filter(({ date }) => startsOn <= date && date <= endsOn),
  );
  const leftMinutes = isRunning
    ? sum(serving.map((lot) => lot.availableMinutes + lot.heldMinutes + lot.reservedMinutes))
    : held(serving, addDays(endsOn, 1));
  return {
    orderId,
    startsOn,
    endsOn,
    includedMinutes,
    carriedInMinutes,
    usedMinutes,
    leftMinutes,
    expiredMinutes: includedMinutes + carriedInMinutes - usedMinutes - leftMinutes,
    bookedMinutes: isRunning ? sum(serving.map((lot) => lot.reservedMinutes)) : 0,
  };
}

/** In the order of the periods, and with the same few queries for any number of them. */
export async function usesOfPeriods(
  reader: Tx,
  periods: RetainerPeriod[],
  lots?: Map<string, PeriodLot[]>,
): Promise<PeriodUse[]> {
  const [earliest] = periods.map(({ startsOn }) => startsOn).toSorted();
  if (!earliest) return [];
  const byRetainer = lots ?? (await lotsAround(reader, periods));
  const uses = await usesSince(reader, [...byRetainer.values()].flat(), earliest);
  return periods.map((period) => useOf(period, byRetainer.get(period.retainerId) ?? [], uses));
}

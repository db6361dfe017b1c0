/** A retainer as its pages show it, to staff and to its client. */
import { now } from "~/platform/clock";
import { db, Prisma, type Retainer, type RetainerPeriod } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { groupsOf } from "../basics/batches";
import { addDays } from "../basics/days";
import { prorate, sum } from "../basics/numbers";
import { idsOf } from "../catalog/services";
import { expiryDate } from "../ledger/expiry.server";
import { freeMinutes, hasExpired } from "../ledger/lot";
import { aboveCap, comingTerms, retainerTerms, type Terms } from "../periods/terms";
import { lotsAround, type PeriodLot, type PeriodUse, usesOfPeriods } from "../periods/use.server";
import { businessDate } from "../settings/books.server";
import { type ClientTax, withTax } from "../tax/compute";
import { clientTaxes } from "../tax/rates.server";
import { type Overage, unbilledOverage } from "../work/overage.server";
import { feeLine, overageLines } from "./bill.server";
import { lastDayIfEnded } from "./course.server";
import { goesOn, type RetainerState, stateOf } from "./standing";

export interface NextBill {
  /** The day on which it is made. */
  date: string;
  feeCents: number;
  overageCents: number;
  taxCents: number;
  totalCents: number;
}

/** For the roles that see prices. */
export interface RetainerPrices extends Pick<Retainer, "method" | "poNumber"> {
  terms: Terms;
  /** Null unless they differ from today's. */
  nextTerms: Terms | null;
  /** With the overage so far. Null if nothing is to be billed. */
  nextBill: NextBill | null;
}

export interface RetainerOverview
  extends
    Pick<
      Retainer,
      | "id"
      | "clientId"
      | "name"
      | "startsOn"
      | "renewsOn"
      | "pausedFromOn"
      | "endsOn"
      | "isEndedByClient"
    >,
    Pick<Terms, "service" | "minutes" | "rolloverMonths" | "rolloverCapMinutes"> {
  state: RetainerState;
  lastDayIfEnded: string | null;
  /** Null outside any period. */
  period: PeriodUse | null;
  /** Unbooked minutes by their last day, the earliest first. What a cap will take goes with the period. */
  expiring: { lastDay: string; minutes: number }[];
  /** On no invoice yet. */
  overageMinutes: number;
  prices: RetainerPrices | null;
}

function expiringOf(retainer: Retainer, lots: PeriodLot[]): RetainerOverview["expiring"] {
  const periodEnd = addDays(retainer.renewsOn, -1);
  const live = lots.filter((lot) => !lot.voidedAt && !hasExpired(lot, now()));
  const carried = live.filter(
    (lot) => (expiryDate(lot.expiresAt) ?? retainer.renewsOn) > periodEnd,
  );
  const cuts = retainer.endedAt ? [] : aboveCap(carried, retainer.rolloverCapMinutes);

  const byDay = new Map<string, number>();
  const add = (day: string | null, minutes: number): void => {
    if (day && minutes > 0) byDay.set(day, (byDay.get(day) ?? 0) + minutes);
  };
  for (const lot of live) {
    const cut = cuts.find((row) => row.lot === lot)?.minutes ?? 0;
    add(periodEnd, cut);
    add(expiryDate(lot.expiresAt), freeMinutes(lot) - cut);
  }
  return [...byDay]
    .map(([lastDay, minutes]) => ({ lastDay, minutes }))
    .sort((a, b) => a.lastDay.localeCompare(b.lastDay));
}

function nextBillOf(retainer: Retainer, overage: Overage[], tax: ClientTax): NextBill | null {
  if (retainer.endedAt || (!goesOn(retainer) && overage.length === 0)) return null;
  const feeCents = goesOn(retainer) ? feeLine(retainer).unitPriceCents : 0;
  const overageCents = sum(
    overageLines(retainer, overage).map(({ unitPriceCents, minutes }) =>
      prorate(unitPriceCents, minutes, 60),
    ),
  );
  const { netCents, totalCents } = withTax(feeCents + overageCents, tax);
  return {
    date: retainer.renewsOn,
    feeCents,
    overageCents,
    taxCents: totalCents - netCents,
    totalCents,
  };
}

/** The period that is running, or else the latest that has begun. */
async function latestPeriods(retainers: Retainer[]): Promise<RetainerPeriod[]> {
  return db.$queryRaw<RetainerPeriod[]>`
    SELECT period.* FROM Retainer retainer JOIN RetainerPeriod period ON period.orderId = (
      SELECT orderId FROM RetainerPeriod WHERE retainerId = retainer.id AND startsOn <= ${businessDate()}
      ORDER BY startsOn DESC LIMIT 1)
    WHERE retainer.id IN (${Prisma.join(idsOf(retainers))})`;
}

/** For retainers that the actor has been found to reach. The queries do not grow with their number. */
export async function overviewsOf(
  actor: Principal,
  retainers: Retainer[],
): Promise<RetainerOverview[]> {
  if (retainers.length === 0) return [];
  const today = businessDate();
  const latest = await latestPeriods(retainers);
  const lots = await lotsAround(db, latest);
  const running = latest.filter(({ endsOn }) => endsOn >= today);
  const uses = await usesOfPeriods(db, running, lots);
  const overages = groupsOf(await unbilledOverage(db, retainers), ({ retainerId }) => retainerId);
  const taxOf = await clientTaxes(
    db,
    retainers.map(({ clientId }) => clientId),
  );

  return retainers.map((retainer) => {
    const { id, clientId, name, startsOn, renewsOn, pausedFromOn, endsOn, isEndedByClient } =
      retainer;
    const { service, minutes, rolloverMonths, rolloverCapMinutes, method, poNumber } = retainer;
    const overage = overages.get(id) ?? [];
    return {
      ...{ id, clientId, name, startsOn, renewsOn, pausedFromOn, endsOn, isEndedByClient },
      ...{ service, minutes, rolloverMonths, rolloverCapMinutes },
      state: stateOf(retainer, today),
      lastDayIfEnded: lastDayIfEnded(retainer),
      period: uses[running.findIndex(({ retainerId }) => retainerId === id)] ?? null,
      expiring: expiringOf(retainer, lots.get(id) ?? []),
      overageMinutes: sum(overage.map((part) => part.minutes)),
      prices: can(actor, "orders.read")
        ? {
            method,
            poNumber,
            terms: retainerTerms(retainer),
            nextTerms: retainer.nextTerms ? comingTerms(retainer) : null,
            nextBill: nextBillOf(retainer, overage, taxOf(clientId)),
          }
        : null,
    };
  });
}

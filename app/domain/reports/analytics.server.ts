import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, type Lot } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { sum } from "../basics/numbers";
import { balanceServiceIds } from "../catalog/store.server";
import { availableMinutes, heldMinutes, leftMinutes } from "../ledger/lot";
import { settings } from "../settings/store.server";
import { dailyPace, type Holding, type Outlook, outlook, PACE_DAYS } from "./forecast";
import { unspentLots } from "./hours/held.server";
import type { MonthFigures } from "./monthly";
import { monthStarts, sumByMonth } from "./monthly.server";
import { revenueByMonth } from "./revenue.server";
import { prepaidUse, timeUsedSince } from "./time-used.server";

export interface ServiceForecast {
  id: string;
  usedMinutes: number;
  leftMinutes: number;
  /** The part of what is left that a dispute has frozen. It is not forecast. */
  heldMinutes: number;
  weeklyMinutes: number;
  outlook: Outlook;
}

export interface Analytics {
  minutesByMonth: MonthFigures[];
  /** Null for a role that sees no prices. */
  centsByMonth: MonthFigures[] | null;
  services: ServiceForecast[];
  /** A forecast can end on an expiry date, so its days are the business zone's, as those are. */
  forecastZone: string;
}

/** Reserved minutes count: they are the client's next use, and outlive their lot's expiry. */
function holdingsIn(lots: Lot[]): Holding[] {
  return lots
    .flatMap((lot) => [
      { minutes: availableMinutes(lot, now()), expiresAt: lot.expiresAt },
      { minutes: lot.reservedMinutes, expiresAt: null },
    ])
    .filter(({ minutes }) => minutes > 0);
}

async function forecasts(clientId: string): Promise<ServiceForecast[]> {
  const lots = (await unspentLots(clientId)).filter((lot) => !lot.isTest);
  const histories = await db.lot.groupBy({
    by: ["service"],
    where: { clientId, isTest: false },
    _min: { createdAt: true },
    _sum: { usedMinutes: true },
  });
  const recent = await db.$queryRaw<{ service: string; minutes: number }[]>`
    SELECT lotService AS service, total(amount) AS minutes FROM (${prepaidUse(clientId)})
    WHERE at > ${fromNow(-PACE_DAYS * DAY_MS)} GROUP BY lotService`;

  return balanceServiceIds().flatMap((service) => {
    const history = histories.find((row) => row.service === service);
    if (!history) return [];
    const recentMinutes = recent.find((row) => row.service === service)?.minutes ?? 0;
    const pace = dailyPace(recentMinutes, history._min.createdAt ?? now(), now());
    const own = lots.filter((lot) => lot.service === service);
    return {
      id: service,
      usedMinutes: history._sum.usedMinutes ?? 0,
      leftMinutes: sum(own.map((lot) => leftMinutes(lot, now()))),
      heldMinutes: sum(own.map((lot) => heldMinutes(lot, now()))),
      weeklyMinutes: Math.round(pace * 7),
      outlook: outlook(holdingsIn(own), pace, now()),
    };
  });
}

export async function analyticsOf(actor: Person, timeZone: string): Promise<Analytics> {
  const { clientId } = scopeOf(actor, "hours.read");
  const starts = monthStarts(timeZone);
  const use = timeUsedSince(clientId, starts[0]?.toJSDate() ?? now());
  return {
    minutesByMonth: await sumByMonth(use, starts),
    centsByMonth: can(actor, "orders.read") ? await revenueByMonth(timeZone, clientId) : null,
    services: await forecasts(clientId),
    forecastZone: settings().site.timeZone,
  };
}

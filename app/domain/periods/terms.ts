import type { Retainer } from "~/platform/db/client.server";
import { formatCount, formatHours } from "../basics/format";
import { sum } from "../basics/numbers";
import { freeMinutes, type LotFigures } from "../ledger/lot";

/** What a retainer gives and costs. A change takes effect at its next period. */
export type Terms = Pick<
  Retainer,
  "service" | "feeCents" | "minutes" | "overageRateCents" | "rolloverMonths" | "rolloverCapMinutes"
>;

export function retainerTerms(row: Terms): Terms {
  const { service, feeCents, minutes, overageRateCents, rolloverMonths, rolloverCapMinutes } = row;
  return { service, feeCents, minutes, overageRateCents, rolloverMonths, rolloverCapMinutes };
}

/** The terms that the next period will have. */
export function comingTerms(retainer: Terms & Pick<Retainer, "nextTerms">): Terms {
  return retainerTerms((retainer.nextTerms as Terms | null) ?? retainer);
}

/** "Unused hours roll over for 2 months, up to 5h 0m." */
export function describeRollover({
  rolloverMonths,
  rolloverCapMinutes: cap,
}: Pick<Terms, "rolloverMonths" | "rolloverCapMinutes">): string {
  if (rolloverMonths === 0) return "Unused hours expire at the end of each period.";
  const limit = cap === null ? "" : `, up to ${formatHours(cap)}`;
  return `Unused hours roll over for ${formatCount(rolloverMonths, "month")}${limit}.`;
}

/** What a pause or an end means for the hours that are left. */
export function describeKeptHours({
  rolloverCapMinutes: cap,
}: Pick<Terms, "rolloverCapMinutes">): string {
  const limit =
    cap === null ? "" : `, but no more than ${formatHours(cap)} outlast the last period`;
  return `Unused hours keep their expiry dates${limit}.`;
}

/** What each lot loses to a cap, given the oldest first. Booked minutes count, but are never taken. */
export function aboveCap<Held extends LotFigures>(
  lots: Held[],
  cap: number | null,
): { lot: Held; minutes: number }[] {
  if (cap === null) return [];
  let excess = sum(lots.map((lot) => lot.totalMinutes - lot.usedMinutes)) - cap;
  return lots.flatMap((lot) => {
    const minutes = Math.min(excess, freeMinutes(lot));
    if (minutes <= 0) return [];
    excess -= minutes;
    return { lot, minutes };
  });
}

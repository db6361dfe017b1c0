/** How a deposit falls on a quote's tax rates, so that it and the rest come to the quote exactly. */
import type { OrderLine } from "~/platform/db/client.server";
import { apportion, prorate, sum } from "../basics/numbers";
import { type Taxes, taxOn } from "../tax/compute";

/** Net amounts by the id of their tax rate. Null stands for no tax. */
export type NetByRate = Map<string | null, number>;

type TaxedNet = Pick<OrderLine, "taxRateId" | "netCents">;

/** How far a share may move. Any usual rate needs a cent or two. */
const MAX_NUDGE_CENTS = 100;

export function netByRate(lines: TaxedNet[]): NetByRate {
  const nets: NetByRate = new Map();
  for (const { taxRateId, netCents } of lines) {
    nets.set(taxRateId, (nets.get(taxRateId) ?? 0) + netCents);
  }
  return nets;
}

export function percentOf(lines: TaxedNet[], percent: number): number {
  return prorate(sum(lines.map(({ netCents }) => netCents)), percent, 100);
}

function ratesOf(taxes: Taxes | null, rateId: string | null): number[] {
  return (taxes?.parts ?? []).filter((part) => part.rateId === rateId).map(({ rate }) => rate);
}

/** Each invoice rounds its own tax, so some splits gain or lose a cent. This is the nearest that does not. */
function nearestExactSplit(wanted: number, whole: number, rates: number[]): number {
  const isExact = (cents: number): boolean =>
    rates.every((rate) => taxOn(cents, rate) + taxOn(whole - cents, rate) === taxOn(whole, rate));
  for (let nudge = 0; nudge <= MAX_NUDGE_CENTS; nudge += 1) {
    const exact = [wanted - nudge, wanted + nudge].find(isExact);
    if (exact !== undefined) return exact;
  }
  return wanted;
}

/** Takes a net amount from what is left at each rate, in proportion. */
export function depositShares(left: NetByRate, taxes: Taxes | null, netCents: number): NetByRate {
  const wanted = apportion(netCents, [...left.values()]);
  const shares = [...left].map(([rateId, whole], index): [string | null, number] => [
    rateId,
    nearestExactSplit(wanted[index] ?? 0, whole, ratesOf(taxes, rateId)),
  ]);
  return new Map(shares.filter(([, cents]) => cents !== 0));
}

/** What a quote's own deposit comes to, with its tax. */
export function depositTotal(lines: TaxedNet[], taxes: Taxes | null, percent: number): number {
  const shares = depositShares(netByRate(lines), taxes, percentOf(lines, percent));
  return sum(
    [...shares].map(
      ([rateId, cents]) => cents + sum(ratesOf(taxes, rateId).map((rate) => taxOn(cents, rate))),
    ),
  );
}

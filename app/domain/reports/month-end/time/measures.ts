import { prorate } from "../../../basics/numbers";

/** What a `WorkOutcome` counts. The minutes add up to the time worked. */
export const MEASURES = [
  "covered",
  "invoiced",
  "unbilled",
  "notCharged",
  "imported",
  "earnedCents",
] as const;

export type Measure = (typeof MEASURES)[number];

export type Measures = Record<Measure, number>;

export function measuresOf(valueOf: (measure: Measure) => number): Measures {
  return Object.fromEntries(MEASURES.map((name) => [name, valueOf(name)])) as Measures;
}

export function sumMeasures(rows: Measures[]): Measures {
  return measuresOf((name) => rows.reduce((total, row) => total + row[name], 0));
}

export function chargedMinutes({ covered, invoiced }: Measures): number {
  return covered + invoiced;
}

export function workedMinutes(row: Measures): number {
  return chargedMinutes(row) + row.unbilled + row.notCharged + row.imported;
}

/** Nothing is known of what imported history was charged, so it is no part of a share or a rate. */
function perMinuteWorkedHere(amount: number, factor: number, row: Measures): number | null {
  const minutes = workedMinutes(row) - row.imported;
  return minutes > 0 ? prorate(amount, factor, minutes) : null;
}

export function percentCharged(row: Measures): number | null {
  return perMinuteWorkedHere(chargedMinutes(row), 100, row);
}

export function centsAnHour(row: Measures): number | null {
  return perMinuteWorkedHere(row.earnedCents, 60, row);
}

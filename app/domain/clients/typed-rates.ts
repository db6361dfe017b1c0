import { amountText } from "../basics/currency";

export interface ServiceRate {
  service: string;
  listCents: number;
  ownCents: number | null;
}

/** A client's own rates as their fields show them. */
export function typedRates(rates: ServiceRate[]): Record<string, string> {
  return Object.fromEntries(
    rates.map(({ service, ownCents }) => [service, ownCents === null ? "" : amountText(ownCents)]),
  );
}

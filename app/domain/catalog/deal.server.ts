import type { Tx } from "~/platform/db/client.server";
import type { Rates } from "./products";
import { soldServices } from "./store.server";

/** What has been agreed with one client. */
export interface Deal {
  /** Its own rates, which beat the list's. */
  rates: Rates;
  /** The days that it has to pay an invoice. Null if it has no terms. */
  termsDays: number | null;
}

export const NO_DEAL: Deal = { rates: {}, termsDays: null };

export async function readDeal(reader: Tx, clientId: string): Promise<Deal> {
  const rows = await reader.$queryRaw<
    { termsDays: number | null; service: string | null; rateCents: number }[]
  >`
    SELECT termsDays, service, rateCents FROM Client LEFT JOIN ClientRate ON clientId = id
    WHERE id = ${clientId}`;
  const rates = rows.flatMap(({ service, rateCents }) =>
    service ? [[service, rateCents] as const] : [],
  );
  return { rates: Object.fromEntries(rates), termsDays: rows[0]?.termsDays ?? null };
}

/** The rates at which the shop sells to a client. */
export function shopRates(deal: Deal): Rates {
  return Object.fromEntries(
    soldServices().map(({ id, rateCents }) => [id, deal.rates[id] ?? rateCents]),
  );
}

import { db, Prisma } from "~/platform/db/client.server";
import type { Figure } from "~/platform/db/tallies";
import { siteCurrency } from "../basics/formats";

/** The rows of one client's figure, to follow a FROM. */
export function talliesOfClient(figure: Figure, clientId: string): Prisma.Sql {
  return Prisma.sql`Tally WHERE figure = ${figure} AND currency = '' AND bucket = ${clientId}`;
}

/** All-time sums, without reading the rows behind them. Money is that in the site's currency. */
export async function readTallies<Name extends Figure>(
  figures: Name[],
): Promise<Record<Name, number>> {
  const rows = await db.$queryRaw<{ figure: Name; amount: number }[]>`
    SELECT figure, total(amount) AS amount FROM Tally
    WHERE figure IN (${Prisma.join(figures)}) AND currency IN ('', ${siteCurrency()})
    GROUP BY figure`;
  const amounts = new Map(rows.map(({ figure, amount }) => [figure, amount]));
  const entries = figures.map((figure) => [figure, amounts.get(figure) ?? 0]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

import { db, Prisma } from "~/platform/db/client.server";
import type { Interval } from "../../../basics/interval";

/** Runs a query whose one column, `json`, holds a whole row. That is far quicker than Prisma's own nesting. */
export async function readJsonRows<Row>(query: Prisma.Sql): Promise<Row[]> {
  const rows = await db.$queryRaw<{ json: string }[]>(query);
  return rows.map(({ json }) => JSON.parse(json) as Row);
}

export function during(column: string, { startsAt, endsAt }: Interval): Prisma.Sql {
  return Prisma.sql`${Prisma.raw(column)} >= ${startsAt} AND ${Prisma.raw(column)} < ${endsAt}`;
}

/** The all-time sums, and the shares that they add up, must equal a fresh count. */
import { Prisma } from "~/platform/db/client.server";
import { SHARE_TABLES, type ShareTable } from "~/platform/db/shares";
import { RECOUNT_SQL, TALLY_KEY } from "~/platform/db/tallies";

function sharesFollowTheBooks({ table, owner, columns, select }: ShareTable): Prisma.Sql {
  return Prisma.raw(`
    SELECT DISTINCT format('What %s adds to the all-time sums differs from its records.', ${owner})
      AS problem
    FROM (SELECT ${columns}, 1 AS side FROM ${table} UNION ALL SELECT *, -1 FROM (${select()}))
    GROUP BY ${columns} HAVING sum(side) <> 0`);
}

const talliesEqualARecount = Prisma.raw(`
  SELECT DISTINCT format('The all-time sum "%s" differs from a recount.', figure) AS problem
  FROM (${RECOUNT_SQL} UNION ALL SELECT ${TALLY_KEY}, -amount, -records FROM Tally)
  GROUP BY ${TALLY_KEY} HAVING sum(amount) <> 0 OR sum(records) <> 0`);

export const TALLY_RULES: Prisma.Sql[] = [
  ...SHARE_TABLES.map(sharesFollowTheBooks),
  talliesEqualARecount,
];

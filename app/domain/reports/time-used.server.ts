/**
 * Time used has one definition: real minutes taken from a balance, by a session or a deduction,
 * and those of pay-afterwards sessions. Deleting a session gives no minutes back, so they stay.
 */
import { db, Prisma } from "~/platform/db/client.server";
import { ledgerOwnersSql } from "../accounts/merged-clients.server";

/** Time taken from the client's balance, as rows of `service`, `at` and `amount`. */
export function prepaidUse(clientId: string): Prisma.Sql {
  return Prisma.sql`
    SELECT lot.service, entry.createdAt AS at, entry.usedDelta AS amount
    FROM LedgerEntry entry JOIN Lot lot ON lot.id = entry.lotId
    WHERE entry.clientId IN (${ledgerOwnersSql(clientId)})
      AND entry.usedDelta <> 0 AND NOT lot.isTest`;
}

function afterwardsUse(clientId: string): Prisma.Sql {
  return Prisma.sql`
    SELECT service, finishedAt AS at, usedMinutes AS amount FROM ConsultingSession
    WHERE clientId = ${clientId} AND billing = 'afterwards' AND usedMinutes > 0 AND NOT isTest`;
}

export function allUse(clientId: string): Prisma.Sql {
  return Prisma.sql`${prepaidUse(clientId)} UNION ALL ${afterwardsUse(clientId)}`;
}

/** The sum of `allUse`, as an expression. Each lot already holds the sum of its entries. */
export function minutesUsedSql(clientId: string): Prisma.Sql {
  return Prisma.sql`
    (SELECT total(usedMinutes) FROM Lot WHERE clientId = ${clientId} AND NOT isTest)
      + (SELECT total(amount) FROM (${afterwardsUse(clientId)}))`;
}

export async function minutesUsedBy(clientId: string): Promise<number> {
  const [{ minutes }] = await db.$queryRaw<[{ minutes: number }]>`
    SELECT ${minutesUsedSql(clientId)} AS minutes`;
  return minutes;
}

/**
 * Time used has one definition: real minutes taken from a balance, by a session or a deduction,
 * and those that are paid for afterwards. Deleting a session gives no minutes back, so they stay.
 */
import { Prisma } from "~/platform/db/client.server";
import { ledgerOwnersSql } from "../accounts/merged-clients.server";
import { talliesOfClient } from "./tallies.server";

/** When a session's minutes count, given when they were recorded: desk work on its own day. */
function usedAt(recordedAt: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`iif(session.kind = 'desk',
    min(${recordedAt}, workedOn || 'T12:00:00.000+00:00'), ${recordedAt})`;
}

/** Time taken from the client's balance, as rows of `service`, `at`, `amount` and `lotService`. */
export function prepaidUse(clientId: string): Prisma.Sql {
  return Prisma.sql`
    SELECT coalesce(session.service, lot.service) AS service, lot.service AS lotService,
      ${usedAt(Prisma.sql`entry.createdAt`)} AS at, entry.usedDelta AS amount
    FROM LedgerEntry entry JOIN Lot lot ON lot.id = entry.lotId
      LEFT JOIN ConsultingSession session ON session.id = entry.sessionId
    WHERE entry.clientId IN (${ledgerOwnersSql(clientId)})
      AND entry.usedDelta <> 0 AND NOT lot.isTest`;
}

function afterwardsUse(clientId: string, since: Date): Prisma.Sql {
  const isRecent = Prisma.sql`clientId = ${clientId} AND finishedAt >= ${since} AND NOT isTest`;
  return Prisma.sql`
    SELECT service, finishedAt AS at, usedMinutes AS amount FROM ConsultingSession
    WHERE ${isRecent} AND billing = 'afterwards' AND usedMinutes > 0
    UNION ALL
    SELECT service, ${usedAt(Prisma.sql`finishedAt`)}, work.minutes
    FROM ConsultingSession session JOIN UncoveredWork work ON sessionId = session.id
    WHERE ${isRecent} AND fate <> 'not_charged'`;
}

/** It may hold older use too. */
export function timeUsedSince(clientId: string, since: Date): Prisma.Sql {
  return Prisma.sql`
    SELECT service, at, amount FROM (${prepaidUse(clientId)}) UNION ALL ${afterwardsUse(clientId, since)}`;
}

/** All the time that a client has used, as an expression. Each lot already holds the sum of its entries. */
export function minutesUsedSql(clientId: string): Prisma.Sql {
  return Prisma.sql`
    (SELECT total(usedMinutes) FROM Lot WHERE clientId = ${clientId} AND NOT isTest)
      + (SELECT total(amount) FROM ${talliesOfClient("afterwardsMinutes", clientId)})
      + (SELECT total(amount) FROM ${talliesOfClient("uncoveredMinutes", clientId)})`;
}

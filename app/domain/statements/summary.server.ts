import { db, Prisma } from "~/platform/db/client.server";
import { scopeWithin } from "../access/scope";
import { ledgerOwnersSql } from "../accounts/merged-clients.server";
import type { Paged } from "../basics/paging";
import { statementPage, type StatementQuery } from "./lines.server";
import type { Days } from "./period.server";
import { accountKey, type AccountSummary, type StatementLine } from "./statement";

/** What the period did to each account that had any entry by its end. */
export async function statementSummary(query: StatementQuery): Promise<AccountSummary[]> {
  const { period, service } = query;
  const { clientId } = scopeWithin(query.actor, "hours.read", query.clientId);
  const inPeriod = Prisma.sql`entry.createdAt >= ${period.start}`;
  const rows = await db.$queryRaw<Omit<AccountSummary, "id">[]>`
    SELECT lot.service, lot.isTest,
      total(totalDelta - usedDelta) FILTER (WHERE NOT ${inPeriod}) AS opening,
      total(max(totalDelta, 0)) FILTER (WHERE ${inPeriod}) AS added,
      total(usedDelta) FILTER (WHERE ${inPeriod}) AS used,
      total(max(-totalDelta, 0)) FILTER (WHERE ${inPeriod}) AS removed,
      total(totalDelta - usedDelta) AS closing
    FROM LedgerEntry entry JOIN Lot lot ON lot.id = entry.lotId
    WHERE entry.clientId IN (${ledgerOwnersSql(clientId)}) AND pairId IS NULL
      AND entry.createdAt < ${period.end}
    GROUP BY lot.isTest, lot.service
    ORDER BY lot.isTest, lot.service`;
  return rows
    .filter((row) => !service || row.service === service)
    .map((row) => ({ ...row, isTest: Boolean(row.isTest), id: accountKey(row) }));
}

export interface Statement {
  label: string;
  filter: Days & { service?: string };
  /** Empty for all time, when it would only repeat the balances. */
  accounts: AccountSummary[];
  lines: Paged<StatementLine>;
  /** True when there is nothing to show, and no filter is to blame. */
  isBlank: boolean;
}

export async function statementOf(query: StatementQuery, page: number): Promise<Statement> {
  const { from, to, label } = query.period;
  const lines = await statementPage(query, page);
  return {
    label,
    filter: { from, to, service: query.service },
    accounts: from || to ? await statementSummary(query) : [],
    lines,
    isBlank: lines.total === 0 && !from && !to && !query.service,
  };
}

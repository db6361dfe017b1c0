/**
 * What each payment and each lot adds to the all-time sums. That depends on several rows, so a
 * change to any of them works it out afresh, and the order in which triggers fire does not matter.
 */
import { revenueMovementsSql, revenueSharesSql } from "./revenue-sql";

interface Source {
  table: string;
  /** All that the shares read of it. */
  columns: string;
  /** Selects the ids of the payments or lots that depend on the row, which it calls `ROW`. */
  owners: string;
}

export interface ShareTable {
  table: string;
  /** The column that holds the id of the payment or lot. */
  owner: string;
  columns: string;
  /** The rows that it should hold, for the owners that `ids` selects or else for all. */
  select: (ids?: string) => string;
  sources: Source[];
}

const REVENUE_SHARES: ShareTable = {
  table: "RevenueShare",
  owner: "paymentId",
  columns: "paymentId, currency, at, service, amount, wholeAmount",
  select: (ids) => revenueSharesSql(revenueMovementsSql(ids ? `p.id IN (${ids})` : "TRUE", "net")),
  sources: [
    {
      table: "Payment",
      columns: "id, orderId, amountCents, taxCents, currency, isTest, receivedAt, undoneAt",
      owners: "SELECT ROW.id",
    },
    {
      table: "Refund",
      columns: "paymentId, amountCents, taxCents, appliedAt, reversedAt",
      owners: "SELECT ROW.paymentId",
    },
    {
      table: "TaxCorrection",
      columns: "paymentId, taxCents, createdAt",
      owners: "SELECT ROW.paymentId",
    },
    {
      table: "OrderLine",
      columns: "orderId, position, service, product, netCents",
      owners: "SELECT id FROM Payment WHERE orderId = ROW.orderId",
    },
  ],
};

function entriesOf(kinds: string): string {
  return `(SELECT coalesce(sum(totalDelta), 0) FROM LedgerEntry
      WHERE lotId = Lot.id AND +kind IN (${kinds}))`;
}

const LOT_SHARES: ShareTable = {
  table: "LotShare",
  owner: "lotId",
  columns:
    "lotId, service, priceCents, usedMinutes, reservedMinutes, heldMinutes, soldMinutes, pricedMinutes, lapsesAt",
  select: (ids) => `
    SELECT id, service, priceCents, usedMinutes, reservedMinutes, totalMinutes - usedMinutes,
      totalMinutes - ${entriesOf("'adjust', 'expire', 'import'")},
      totalMinutes - iif(expiresAt IS NULL, 0, ${entriesOf("'expire'")}),
      iif(usedMinutes + reservedMinutes < totalMinutes, expiresAt, NULL)
    FROM Lot WHERE +voidedAt IS NULL AND NOT isTest ${ids ? `AND id IN (${ids})` : ""}`,
  // The ledger needs no watching: it only grows, and each entry updates its lot.
  sources: [
    {
      table: "Lot",
      columns:
        "id, service, priceCents, totalMinutes, usedMinutes, reservedMinutes, isTest, expiresAt, voidedAt",
      owners: "SELECT ROW.id",
    },
  ],
};

export const SHARE_TABLES = [REVENUE_SHARES, LOT_SHARES];

function triggersOf(shares: ShareTable, source: Source): [name: string, body: string][] {
  function trigger(change: string, rows: ("OLD" | "NEW")[]): string {
    const ids = rows.map((row) => source.owners.replaceAll("ROW.", `${row}.`)).join(" UNION ");
    return `
    AFTER ${change} ON "${source.table}"
    BEGIN
      DELETE FROM ${shares.table} WHERE ${shares.owner} IN (${ids});
      INSERT INTO ${shares.table} (${shares.columns}) ${shares.select(ids)};
    END`;
  }
  const name = `share_${source.table.toLowerCase()}`;
  return [
    [`${name}_added`, trigger("INSERT", ["NEW"])],
    [`${name}_changed`, trigger(`UPDATE OF ${source.columns}`, ["OLD", "NEW"])],
    [`${name}_removed`, trigger("DELETE", ["OLD"])],
  ];
}

export const SHARE_TRIGGERS: Record<string, string> = Object.fromEntries(
  SHARE_TABLES.flatMap((shares) => shares.sources.flatMap((source) => triggersOf(shares, source))),
);

export const REFILL_SHARES_SQL = SHARE_TABLES.map(
  ({ table, columns, select }) =>
    `DELETE FROM ${table}; INSERT INTO ${table} (${columns}) ${select()};`,
).join("\n");

/** Reads whole orders, but only those that a report needs: each is found through an index. */
import { Prisma } from "~/platform/db/client.server";
import type { Interval } from "../../../basics/interval";
import type { OrderHistory } from "./history";
import { during, readJsonRows } from "./sql.server";

const { sql } = Prisma;

// A `+` keeps SQLite on the index of the order or the payment.
const REFUNDS = sql`
  SELECT json_group_array(json_object(
    'id', id, 'kind', kind, 'amountCents', amountCents, 'taxCents', taxCents,
    'appliedAt', appliedAt, 'reversedAt', reversedAt) ORDER BY id)
  FROM Refund WHERE paymentId = p.id AND +appliedAt >= coalesce(p.matchedAt, '')`;

const TAX_CORRECTIONS = sql`
  SELECT json_group_array(json_object('taxCents', taxCents, 'createdAt', createdAt))
  FROM TaxCorrection WHERE paymentId = p.id`;

const PAYMENTS = sql`
  SELECT json_group_array(json_object(
    'amountCents', amountCents, 'taxCents', taxCents,
    'receivedAt', receivedAt, 'matchedAt', matchedAt, 'undoneAt', undoneAt,
    'refunds', json((${REFUNDS})), 'taxCorrections', json((${TAX_CORRECTIONS}))) ORDER BY id)
  FROM Payment p WHERE orderId = o.id AND NOT isTest AND (settlesOrder OR +undoneAt IS NOT NULL)`;

const CREDITS = sql`
  SELECT json_group_array(json_object(
    'id', id, 'kind', kind, 'totalCents', totalCents, 'documentId', documentId,
    'lineCents', json(lineCents), 'taxPartCents', json(taxPartCents),
    'createdAt', createdAt, 'reversedAt', reversedAt) ORDER BY id)
  FROM Credit WHERE orderId = o.id`;

const SALES = sql`
  SELECT json_group_array(json_object(
    'id', id, 'kind', kind, 'issuedAt', issuedAt, 'dueOn', dueOn) ORDER BY issuedAt, id)
  FROM BillingDocument WHERE orderId = o.id AND kind IN ('invoice', 'receipt')`;

const LINES = sql`
  SELECT json_group_array(json_object('taxRateId', taxRateId, 'netCents', netCents) ORDER BY position)
  FROM OrderLine WHERE orderId = o.id`;

/** Leaves out those that the books knew nothing of before `endsAt`. */
function readHistories(ids: Prisma.Sql, endsAt: Date): Promise<OrderHistory[]> {
  return readJsonRows(sql`
    SELECT json_object(
      'id', id, 'clientId', clientId, 'formerClients', json(formerClients),
      'priceCents', priceCents, 'taxes', json(taxes), 'lines', json((${LINES})),
      'sales', json((${SALES})), 'payments', json((${PAYMENTS})), 'credits', json((${CREDITS}))) AS json
    FROM "Order" o
    WHERE id IN (${ids}) AND NOT isTest AND (
      EXISTS (SELECT 1 FROM BillingDocument WHERE orderId = o.id AND +issuedAt < ${endsAt})
      OR EXISTS (SELECT 1 FROM Payment WHERE orderId = o.id AND +receivedAt < ${endsAt}))
    ORDER BY id`);
}

/** The orders on which something is outstanding or due back today. */
export function unsettledOrders(begunBefore: Date): Promise<OrderHistory[]> {
  const ids = sql`
    SELECT id FROM "Order" WHERE outstandingCents > 0
    UNION ALL SELECT id FROM "Order" WHERE outstandingCents < 0`;
  return readHistories(ids, begunBefore);
}

/** The orders whose money moved in a span. A credit is reversed with its refund, and by a document. */
export function ordersMovedIn(span: Interval, begunBefore = span.endsAt): Promise<OrderHistory[]> {
  const ofPayment = (table: string, column: string): Prisma.Sql => sql`
    SELECT orderId FROM ${Prisma.raw(table)} own CROSS JOIN Payment p ON p.id = own.paymentId
    WHERE ${during(`own.${column}`, span)}`;
  const ids = [
    sql`SELECT orderId FROM BillingDocument WHERE ${during("issuedAt", span)}`,
    sql`SELECT orderId FROM Credit WHERE ${during("createdAt", span)}`,
    sql`SELECT orderId FROM Payment WHERE ${during("receivedAt", span)}`,
    sql`SELECT orderId FROM Payment WHERE ${during("matchedAt", span)}`,
    sql`SELECT orderId FROM Payment WHERE matchedAt IS NULL AND ${during("undoneAt", span)}`,
    ofPayment("Refund", "appliedAt"),
    ofPayment("Refund", "reversedAt"),
    ofPayment("TaxCorrection", "createdAt"),
  ];
  return readHistories(Prisma.join(ids, " UNION ALL "), begunBefore);
}

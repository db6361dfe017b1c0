/**
 * Revenue has one definition: payments less refunds, net of tax and without test orders. Imports
 * and grants have no payment, so they never count.
 */

/** Stands for a service in the charts. No service's id has a space. */
const NO_SERVICE = "Fees and other";

/**
 * Each movement of the payments `p` that meet `condition`. A refund counts when it was made, and
 * its reversal when it failed.
 */
export function revenueMovementsSql(condition: string, tax: "with tax" | "net"): string {
  const amountOf = (row: string): string =>
    tax === "net" ? `(${row}.amountCents - ${row}.taxCents)` : `${row}.amountCents`;
  const movements = (at: string, amount: string, join = ""): string => `
    SELECT p.id AS paymentId, p.orderId, p.currency, ${at} AS at, ${amount} AS amount
    FROM Payment p ${join}
    WHERE NOT p.isTest AND p.undoneAt IS NULL AND +${at} IS NOT NULL AND ${condition}`;
  const refunds = "CROSS JOIN Refund r ON r.paymentId = p.id";
  const corrections = "CROSS JOIN TaxCorrection c ON c.paymentId = p.id";
  return [
    movements("p.receivedAt", amountOf("p")),
    movements("r.appliedAt", `-${amountOf("r")}`, refunds),
    movements("r.reversedAt", amountOf("r"), refunds),
    ...(tax === "net" ? [movements("c.createdAt", "-c.taxCents", corrections)] : []),
  ].join(" UNION ALL ");
}

const CHARGES = "OrderLine WHERE orderId = line.orderId AND netCents > 0";

/** The amount in proportion to an order's charges up to a line, rounded down so that the steps add up. */
function shareUpTo(comparison: "<" | "<="): string {
  return `(
    SELECT movement.amount * sum(iif(position ${comparison} line.position, netCents, 0)) / sum(netCents)
    FROM ${CHARGES})`;
}

/**
 * Spreads `movements` over their orders' lines in proportion, as rows of `RevenueShare`. Money with
 * no order has the service "unmatched".
 */
export function revenueSharesSql(movements: string): string {
  return `
    SELECT paymentId, currency, at,
      coalesce(line.service, iif(line.id IS NULL, 'unmatched', '${NO_SERVICE}')) AS service,
      iif(line.id IS NULL OR line.product IS NOT NULL, movement.amount,
        ${shareUpTo("<=")} - ${shareUpTo("<")}) AS amount,
      iif(EXISTS (SELECT 1 FROM ${CHARGES} AND position < line.position), 0, movement.amount)
        AS wholeAmount
    FROM (${movements}) AS movement
      LEFT JOIN OrderLine line ON line.orderId = movement.orderId AND line.netCents > 0`;
}

/** The integrity rules of orders, their payments and their credits. */
import { Prisma } from "~/platform/db/client.server";

const { sql } = Prisma;

const ordersEqualTheirLines = sql`
  SELECT format('Order %s is for %d cents, but its lines and tax come to %d.',
    o.id, priceCents, total(netCents) + taxCents) AS problem
  FROM "Order" o LEFT JOIN OrderLine line ON line.orderId = o.id
  GROUP BY o.id
  HAVING total(netCents) + taxCents <> priceCents`;

const discountsHaveTheirCode = sql`
  SELECT format('Order %s and its line disagree about its discount code.', o.id) AS problem
  FROM "Order" o JOIN OrderLine line ON line.orderId = o.id
  WHERE (discountCodeId IS NULL) <> (discountCode IS NULL)
    OR discountCents < 0 OR (discountCode IS NULL AND discountCents > 0)`;

const taxEqualsItsParts = sql`
  SELECT format('Order %s has %d cents of tax, which is not the sum of its rates.', id, taxCents) AS problem
  FROM "Order"
  WHERE taxCents <> (SELECT total(value ->> 'taxCents') FROM json_each(taxes, '$.parts'))`;

// A draft asks for nothing yet, and a checkout that closed unpaid never did. The migration made a
// credit, with no note, of each refund and cancellation from before there were credit notes.
const ordersAddUp = sql`
  SELECT format(
    'Order %s is for %d cents, but has %d paid, %d refunded, %d credited and %d outstanding.',
    id, priceCents, paid, refunded, credited, outstandingCents) AS problem
  FROM (
    SELECT o.id, priceCents, outstandingCents, total(amountCents) AS paid,
      total(min(amountCents, (SELECT total(amountCents) FROM Refund
        WHERE paymentId = payment.id AND +appliedAt IS NOT NULL AND +reversedAt IS NULL))) AS refunded,
      (SELECT total(totalCents) FROM Credit WHERE orderId = o.id AND reversedAt IS NULL) AS credited
    FROM "Order" o LEFT JOIN Payment payment ON payment.orderId = o.id AND settlesOrder
    WHERE status IN ('open', 'paid')
      OR EXISTS (SELECT 1 FROM BillingDocument WHERE orderId = o.id AND kind = 'invoice')
    GROUP BY o.id)
  WHERE priceCents <> paid - refunded + credited + outstandingCents`;

const statusesFollowTheBalance = sql`
  SELECT format('Order %s is %s, but has %d cents outstanding.', id, status, outstandingCents) AS problem
  FROM "Order" WHERE (status = 'open') <> (outstandingCents > 0)`;

const creditsEqualTheirNotes = sql`
  SELECT format('Credit %s of %d cents differs from its shares or its credit note.', credit.id, credit.totalCents)
    AS problem
  FROM Credit credit LEFT JOIN BillingDocument note ON note.id = documentId
  WHERE (documentId IS NOT NULL AND note.totalCents IS NOT credit.totalCents)
    OR taxCents <> (SELECT total(value) FROM json_each(taxPartCents))
    OR credit.totalCents - taxCents <> (SELECT total(value) FROM json_each(lineCents))`;

const creditsStayWithinTheirOrder = sql`
  SELECT format('Order %s of %d cents with %d of tax has been credited %d with %d of tax.',
    o.id, priceCents, o.taxCents, sum(totalCents), sum(credit.taxCents)) AS problem
  FROM Credit credit JOIN "Order" o ON o.id = orderId
  WHERE reversedAt IS NULL
  GROUP BY o.id
  HAVING sum(totalCents) > priceCents OR (sum(totalCents) = priceCents AND sum(credit.taxCents) <> o.taxCents)`;

// A line that was credited before it was paid opens no lot, and one whose payment was undone keeps its own.
const hoursAreGrantedOnce = sql`
  SELECT format('Order %s should have credited %d minutes, but credited %d.', id, due, credited)
    AS problem
  FROM (
    SELECT o.id, total(totalDelta) AS credited, minutes,
      iif(line.kind = 'hours' AND (status = 'paid' OR (status = 'open' AND isOnTerms)
        OR (status = 'draft' AND isRetainerFee)), minutes, 0) AS due
    FROM "Order" o JOIN OrderLine line ON line.orderId = o.id
      LEFT JOIN Lot lot ON lot.lineId = line.id AND lot.orderId = o.id
      LEFT JOIN LedgerEntry entry ON entry.lotId = lot.id AND entry.kind = 'purchase'
    GROUP BY line.id) AS sold
  WHERE credited <> due AND NOT (credited IN (0, minutes) AND (
    EXISTS (SELECT 1 FROM Credit WHERE orderId = sold.id)
    OR EXISTS (SELECT 1 FROM Payment WHERE orderId = sold.id AND undoneAt IS NOT NULL)))`;

// A pause or a deleted draft leaves a gap between periods, which is no fault.
const periodsAreBilledOnce = sql`
  SELECT format('The period from %s of retainer %s overlaps another, or differs from its order or lot.',
    period.startsOn, period.retainerId) AS problem
  FROM RetainerPeriod period JOIN "Order" o ON o.id = period.orderId JOIN Lot lot ON lot.id = lotId
  WHERE o.retainerId IS NOT period.retainerId OR periodStartsOn IS NOT period.startsOn
    OR lot.orderId IS NOT o.id OR validFromOn IS NOT period.startsOn
    OR EXISTS (SELECT 1 FROM RetainerPeriod later WHERE later.retainerId = period.retainerId
      AND later.startsOn > period.startsOn AND later.startsOn <= period.endsOn)`;

const paidOrdersHaveReceipts = sql`
  SELECT format('Order %s is paid, but has no receipt.', id) AS problem
  FROM "Order" o
  WHERE status = 'paid' AND priceCents > 0 AND NOT EXISTS
    (SELECT 1 FROM BillingDocument WHERE orderId = o.id AND kind = 'receipt' AND voidedAt IS NULL)`;

export const MONEY_RULES: Prisma.Sql[] = [
  ordersEqualTheirLines,
  discountsHaveTheirCode,
  taxEqualsItsParts,
  ordersAddUp,
  statusesFollowTheBalance,
  creditsEqualTheirNotes,
  creditsStayWithinTheirOrder,
  hoursAreGrantedOnce,
  periodsAreBilledOnce,
  paidOrdersHaveReceipts,
];

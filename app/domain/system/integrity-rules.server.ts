/** What must hold in the books. Each query gives a `problem` for every row that breaks its rule. */
import { Prisma } from "~/platform/db/client.server";
import { TRIGGERS } from "~/platform/db/triggers.server";

const { sql } = Prisma;

const referencesResolve = sql`
  SELECT format('Row %d of %s refers to a missing %s.', rowid, "table", parent) AS problem
  FROM pragma_foreign_key_check`;

const triggersAreInPlace = sql`
  SELECT format('The trigger %s %s.', wanted.key, iif(sql IS NULL, 'is missing', 'has been altered'))
    AS problem
  FROM json_each(${JSON.stringify(Object.fromEntries(TRIGGERS))}) AS wanted
    LEFT JOIN sqlite_schema ON sqlite_schema.type = 'trigger' AND name = wanted.key
  WHERE sql IS NOT wanted.value`;

const lotsEqualTheirEntries = sql`
  SELECT format(
    'Lot %s shows %d total, %d used and %d reserved minutes, but its entries sum to %d, %d and %d.',
    lot.id, totalMinutes, usedMinutes, reservedMinutes,
    total(totalDelta), total(usedDelta), total(reservedDelta)) AS problem
  FROM Lot lot LEFT JOIN LedgerEntry entry ON entry.lotId = lot.id
  GROUP BY lot.id
  HAVING (totalMinutes, usedMinutes, reservedMinutes)
    <> (total(totalDelta), total(usedDelta), total(reservedDelta))`;

const lotsStayAboveZero = sql`
  SELECT format('Lot %s is below zero.', id) AS problem
  FROM Lot
  WHERE min(usedMinutes, reservedMinutes, totalMinutes - usedMinutes - reservedMinutes) < 0`;

const entriesStayInTheirPurse = sql`
  SELECT format('Ledger entry %d mixes clients, services, or test and real minutes.', entry.id)
    AS problem
  FROM LedgerEntry entry
  JOIN Lot lot ON lot.id = entry.lotId
  LEFT JOIN ConsultingSession session ON session.id = entry.sessionId
  WHERE (entry.clientId <> lot.clientId
      AND lot.clientId IS NOT (SELECT mergedIntoId FROM Client WHERE id = entry.clientId))
    OR (session.clientId, session.service, session.isTest) <> (lot.clientId, lot.service, lot.isTest)`;

const movesArePaired = sql`
  SELECT format('Ledger entry %d moves minutes between clients, but has no matching entry.', min(id))
    AS problem
  FROM LedgerEntry WHERE kind = 'merge'
  GROUP BY pairId, lotId
  HAVING pairId IS NULL OR count(*) <> 2 OR count(DISTINCT clientId) <> 2 OR sum(totalDelta) <> 0`;

const mergedClientsHoldNothing = sql`
  SELECT format('Client %s has been merged, but still holds people, records or minutes.', id) AS problem
  FROM Client
  WHERE mergedIntoId IS NOT NULL AND (
    (SELECT total(totalDelta - usedDelta) FROM LedgerEntry WHERE clientId = Client.id) <> 0
    OR EXISTS (SELECT 1 FROM Client earlier WHERE earlier.mergedIntoId = Client.id)
    OR EXISTS (SELECT 1 FROM User WHERE clientId = Client.id)
    OR EXISTS (SELECT 1 FROM Lot WHERE clientId = Client.id)
    OR EXISTS (SELECT 1 FROM "Order" WHERE clientId = Client.id)
    OR EXISTS (SELECT 1 FROM ConsultingSession WHERE clientId = Client.id)
    OR EXISTS (SELECT 1 FROM Ticket WHERE clientId = Client.id))`;

const reservationsHaveSessions = sql`
  SELECT format('Ledger entry %d reserves minutes for no session.', id) AS problem
  FROM LedgerEntry WHERE sessionId IS NULL AND reservedDelta <> 0`;

const sessionsMatchTheLedger = sql`
  SELECT format('Session %s should have %d minutes reserved and %d used, but has %d and %d.',
    id, dueReserved, dueUsed, reserved, used) AS problem
  FROM (
    SELECT session.id, total(reservedDelta) AS reserved, total(usedDelta) AS used,
      iif(billing = 'prepaid' AND status NOT IN ('completed', 'cancelled'), minutes, 0)
        AS dueReserved,
      iif(billing = 'prepaid', coalesce(usedMinutes, 0), 0) AS dueUsed
    FROM ConsultingSession session LEFT JOIN LedgerEntry entry ON entry.sessionId = session.id
    GROUP BY session.id)
  WHERE (reserved, used) <> (dueReserved, dueUsed)`;

const timersMatchTheirSessions = sql`
  SELECT format('Session %s is %s, but its timer is %s.', id, status, coalesce(state, 'missing'))
    AS problem
  FROM ConsultingSession LEFT JOIN Timer ON sessionId = id
  WHERE (status = 'confirmed') <> (coalesce(state, 'stopped') <> 'stopped')`;

const clientsHaveManagers = sql`
  SELECT format('Client %s has no manager.', id) AS problem
  FROM Client
  WHERE mergedIntoId IS NULL
    AND NOT EXISTS (SELECT 1 FROM User WHERE clientId = Client.id AND clientRole = 'manager')`;

const ordersEqualTheirLines = sql`
  SELECT format('Order %s is for %d cents, but its lines and tax come to %d.',
    o.id, priceCents, total(netCents) + taxCents) AS problem
  FROM "Order" o LEFT JOIN OrderLine line ON line.orderId = o.id
  GROUP BY o.id
  HAVING total(netCents) + taxCents <> priceCents`;

const ordersAreSettledOnce = sql`
  SELECT format('Order %s of %d cents is %s, but is settled by %d payment(s) of %d cents.',
    o.id, priceCents, status, count(payment.id), total(amountCents)) AS problem
  FROM "Order" o LEFT JOIN Payment payment ON payment.orderId = o.id AND settlesOrder
  GROUP BY o.id
  HAVING count(payment.id) <> (status = 'paid') OR sum(amountCents) <> priceCents`;

const ordersAreCreditedOnce = sql`
  SELECT format('Order %s should have credited %d minutes, but credited %d.', id, due, credited)
    AS problem
  FROM (
    SELECT o.id, total(totalDelta) AS credited,
      iif(status = 'paid' AND line.kind = 'hours', minutes, 0) AS due
    FROM "Order" o JOIN OrderLine line ON line.orderId = o.id
      LEFT JOIN Lot lot ON lot.lineId = line.id AND lot.orderId = o.id
    LEFT JOIN LedgerEntry entry ON entry.lotId = lot.id AND entry.kind = 'purchase'
    GROUP BY line.id)
  WHERE credited <> due`;

const paidOrdersHaveReceipts = sql`
  SELECT format('Order %s is paid, but has no receipt.', id) AS problem
  FROM "Order" o
  WHERE status = 'paid'
    AND NOT EXISTS (SELECT 1 FROM BillingDocument WHERE orderId = o.id AND kind = 'receipt')`;

const bookingsNeverOverlap = sql`
  SELECT format('Session %s overlaps an earlier booking.', id) AS problem
  FROM (
    SELECT id, startsAt,
      max(endsAt) OVER (PARTITION BY calendarId ORDER BY startsAt, id
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS busyUntil
    FROM ConsultingSession WHERE status IN ('scheduled', 'confirmed') AND startsAt IS NOT NULL)
  WHERE startsAt < busyUntil`;

// A restore skips the numbers given since its backup, and records that in the audit log.
const numbersAreGapless = sql`
  SELECT format('Series %s has reached number %d, but holds %d document(s), up to number %d.',
    series, lastNumber, issued, highest) AS problem
  FROM (
    SELECT series, coalesce(lastNumber, 0) AS lastNumber, count(number) AS issued,
      max(number) AS highest,
      (SELECT total("after" ->> 'lastNumber') - total("before" ->> 'lastNumber') FROM AuditEvent
        WHERE action = 'numbers.skipped' AND subjectId = series) AS skipped
    FROM DocumentCounter FULL JOIN BillingDocument USING (series)
    GROUP BY series)
  WHERE issued + skipped <> lastNumber OR highest > lastNumber`;

export const INTEGRITY_RULES: Prisma.Sql[] = [
  referencesResolve,
  triggersAreInPlace,
  lotsEqualTheirEntries,
  lotsStayAboveZero,
  entriesStayInTheirPurse,
  movesArePaired,
  mergedClientsHoldNothing,
  reservationsHaveSessions,
  sessionsMatchTheLedger,
  timersMatchTheirSessions,
  clientsHaveManagers,
  ordersEqualTheirLines,
  ordersAreSettledOnce,
  ordersAreCreditedOnce,
  paidOrdersHaveReceipts,
  bookingsNeverOverlap,
  numbersAreGapless,
];

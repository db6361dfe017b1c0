/** What must hold in the books. Each query gives a `problem` for every row that breaks its rule. */
import { Prisma } from "~/platform/db/client.server";
import { TRIGGERS } from "~/platform/db/triggers.server";
import { ANY_SERVICE } from "../catalog/services";
import { QUOTE_SERIES } from "../documents/document";
import { LEADS_CLIENT } from "../quotes/quote";
import { JOURNAL_RULES } from "./journal-rules.server";
import { MONEY_RULES } from "./money-rules.server";
import { QUOTE_RULES } from "./quote-rules.server";
import { TALLY_RULES } from "./tally-rules.server";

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
    OR (session.clientId, session.isTest) <> (lot.clientId, lot.isTest)
    OR lot.service NOT IN (session.service, ${ANY_SERVICE})`;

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
    OR EXISTS (SELECT 1 FROM Project WHERE clientId = Client.id)
    OR EXISTS (SELECT 1 FROM Ticket WHERE clientId = Client.id))`;

const reservationsHaveSessions = sql`
  SELECT format('Ledger entry %d reserves minutes for no session.', id) AS problem
  FROM LedgerEntry WHERE sessionId IS NULL AND reservedDelta <> 0`;

// Minutes worked = covered by hours + unbilled + invoiced + not charged.
const sessionsMatchTheLedger = sql`
  SELECT format('Session %s should have %d minutes reserved and %d used, but has %d and %d.',
    id, dueReserved, dueUsed, reserved, used) AS problem
  FROM (
    SELECT session.id, total(reservedDelta) AS reserved, total(usedDelta) AS used,
      iif(billing = 'prepaid' AND status NOT IN ('completed', 'cancelled'), minutes, 0)
        AS dueReserved,
      iif(billing = 'prepaid' AND session.kind <> 'imported', coalesce(usedMinutes, 0), 0)
        - (SELECT total(minutes) FROM UncoveredWork WHERE sessionId = session.id) AS dueUsed
    FROM ConsultingSession session LEFT JOIN LedgerEntry entry ON entry.sessionId = session.id
    GROUP BY session.id)
  WHERE (reserved, used) <> (dueReserved, dueUsed)`;

const uncoveredWorkIsSound = sql`
  SELECT format('Session %s has %d minutes that are %s, which cannot be so.', sessionId,
    work.minutes, fate) AS problem
  FROM UncoveredWork work JOIN ConsultingSession session ON session.id = sessionId
    LEFT JOIN OrderLine line ON line.id = lineId LEFT JOIN "Order" o ON o.id = line.orderId
  WHERE work.minutes <= 0 OR work.minutes > coalesce(usedMinutes, 0)
    OR (fate = 'invoiced' AND o.clientId IS NOT session.clientId)
    OR (fate = 'unbilled' AND lineId IS NOT NULL)`;

const projectsHoldTheirClientsWork = sql`
  SELECT format('Session %s is under another client''s project.', session.id) AS problem
  FROM Project project JOIN ConsultingSession session ON projectId = project.id
  WHERE project.clientId <> session.clientId`;

const onlyOneDeskTimerRuns = sql`
  SELECT format('User %s has %d timers running.', staffId, count(*)) AS problem
  FROM DeskTimer WHERE stoppedAt IS NULL
  GROUP BY staffId HAVING count(*) > 1`;

const timersMatchTheirSessions = sql`
  SELECT format('Session %s is %s, but its timer is %s.', id, status, coalesce(state, 'missing'))
    AS problem
  FROM ConsultingSession LEFT JOIN Timer ON sessionId = id
  WHERE (status = 'confirmed') <> (coalesce(state, 'stopped') <> 'stopped')`;

const clientsHaveManagers = sql`
  SELECT format('Client %s has no manager.', id) AS problem
  FROM Client
  WHERE mergedIntoId IS NULL AND id <> ${LEADS_CLIENT}
    AND NOT EXISTS (SELECT 1 FROM User WHERE clientId = Client.id AND clientRole = 'manager')`;

const bookingsNeverOverlap = sql`
  SELECT format('Session %s overlaps an earlier booking.', id) AS problem
  FROM (
    SELECT id, startsAt,
      max(endsAt) OVER (PARTITION BY calendarId ORDER BY startsAt, id
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS busyUntil
    FROM ConsultingSession WHERE status IN ('scheduled', 'confirmed') AND startsAt IS NOT NULL)
  WHERE startsAt < busyUntil`;

// An owner may choose where invoices start, and a restore skips the numbers given since its
// backup. The audit log records both.
const numbersAreGapless = sql`
  SELECT format('Series %s has reached number %d, but holds %d document(s), up to number %d.',
    series, lastNumber, issued, highest) AS problem
  FROM (
    SELECT series, coalesce(lastNumber, 0) AS lastNumber, count(number) AS issued,
      max(number) AS highest,
      (SELECT total("after" ->> 'lastNumber') - total("before" ->> 'lastNumber') FROM AuditEvent
        WHERE action IN ('numbers.skipped', 'numbers.set') AND subjectId = series) AS skipped
    FROM DocumentCounter FULL JOIN BillingDocument USING (series)
    WHERE series NOT IN (${QUOTE_SERIES.real}, ${QUOTE_SERIES.test})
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
  uncoveredWorkIsSound,
  projectsHoldTheirClientsWork,
  onlyOneDeskTimerRuns,
  timersMatchTheirSessions,
  clientsHaveManagers,
  ...MONEY_RULES,
  ...JOURNAL_RULES,
  ...TALLY_RULES,
  ...QUOTE_RULES,
  bookingsNeverOverlap,
  numbersAreGapless,
];

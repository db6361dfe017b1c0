/** What must hold in the journal behind the prepaid report. */
import { Prisma } from "~/platform/db/client.server";

const { sql } = Prisma;

const movementsFollowTheLedger = sql`
  SELECT format('The movements of lot %s leave %d minutes worth %d, but its entries leave %d minutes.',
    lotId, minutes, cents, held) AS problem
  FROM (
    SELECT lotId, total(minutes) AS minutes, total(cents) AS cents,
      (SELECT total(totalDelta - usedDelta) FROM LedgerEntry WHERE lotId = movement.lotId) AS held
    FROM HoursMovement movement GROUP BY lotId)
  WHERE minutes <> held OR cents < 0 OR (minutes = 0 AND cents <> 0)`;

const monthsEqualTheirMovements = sql`
  SELECT format('The sum of the hours of %s differs from their movements.', month) AS problem
  FROM (
    SELECT clientId, month, minutes, cents FROM HoursMonth
    UNION ALL SELECT clientId, substr(countsOn, 1, 7), -minutes, -cents FROM HoursMovement
    UNION ALL SELECT '', substr(countsOn, 1, 7), -minutes, -cents FROM HoursMovement)
  GROUP BY clientId, month HAVING total(minutes) <> 0 OR total(cents) <> 0`;

export const JOURNAL_RULES: Prisma.Sql[] = [movementsFollowTheLedger, monthsEqualTheirMovements];

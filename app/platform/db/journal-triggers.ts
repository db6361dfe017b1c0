/** The triggers that keep the journals behind the month-end reports. */

function addToMonths(row: "NEW" | "OLD", sign: "" | "-"): string {
  const change = `substr(${row}."countsOn", 1, 7), ${sign}${row}."minutes", ${sign}${row}."cents"`;
  return `
      INSERT INTO "HoursMonth" VALUES (${row}."clientId", ${change}), ('', ${change})
      ON CONFLICT DO UPDATE SET
        "minutes" = "minutes" + excluded."minutes", "cents" = "cents" + excluded."cents";`;
}

/** `sessions` selects the ids of the work whose outcome the change may alter. */
function noteWork(change: string, sessions: string): string {
  return `
    AFTER ${change}
    BEGIN
      INSERT INTO "WorkBacklog" ${sessions} ON CONFLICT DO NOTHING;
    END`;
}

function workBilledBy(orderId: string): string {
  return `SELECT "id" FROM "ConsultingSession" WHERE "orderId" = ${orderId}
      UNION SELECT "sessionId" FROM "UncoveredWork"
      WHERE "lineId" IN (SELECT "id" FROM "OrderLine" WHERE "orderId" = ${orderId})`;
}

const WORK_FIELDS =
  "status, workedOn, usedMinutes, staffId, clientId, projectId, service, billing, orderId, isTest";

export const JOURNAL_TRIGGERS: Record<string, string> = {
  movement_adds_to_month: `
    AFTER INSERT ON "HoursMovement"
    BEGIN${addToMonths("NEW", "")}
    END`,

  // Only those of a lot that turns out to be a test are removed.
  movement_leaves_month: `
    AFTER DELETE ON "HoursMovement"
    BEGIN${addToMonths("OLD", "-")}
    END`,

  movement_never_changes: `
    BEFORE UPDATE ON "HoursMovement"
    BEGIN
      SELECT RAISE(ABORT, 'A movement of hours never changes');
    END`,

  work_added: noteWork(
    `INSERT ON "ConsultingSession" WHEN NEW."status" = 'completed'`,
    `VALUES (NEW."id")`,
  ),
  work_changed: noteWork(
    `UPDATE OF ${WORK_FIELDS} ON "ConsultingSession" WHEN NEW."status" = 'completed'`,
    `VALUES (NEW."id")`,
  ),
  work_removed: noteWork(`DELETE ON "ConsultingSession"`, `VALUES (OLD."id")`),
  work_valued: noteWork(
    `INSERT ON "HoursMovement" WHEN NEW."sessionId" IS NOT NULL`,
    `VALUES (NEW."sessionId")`,
  ),
  work_part_added: noteWork(`INSERT ON "UncoveredWork"`, `VALUES (NEW."sessionId")`),
  work_part_changed: noteWork(`UPDATE ON "UncoveredWork"`, `VALUES (NEW."sessionId")`),
  work_part_removed: noteWork(`DELETE ON "UncoveredWork"`, `VALUES (OLD."sessionId")`),
  work_invoiced: noteWork(
    `UPDATE OF "status" ON "Order" WHEN NEW."status" <> OLD."status"`,
    workBilledBy(`NEW."id"`),
  ),
  work_credited: noteWork(`INSERT ON "Credit"`, workBilledBy(`NEW."orderId"`)),
  work_uncredited: noteWork(`UPDATE OF "reversedAt" ON "Credit"`, workBilledBy(`NEW."orderId"`)),
};

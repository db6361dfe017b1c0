import { db, Prisma, transact } from "~/platform/db/client.server";
import { isDiskFault } from "~/platform/faults.server";
import { RATES_SUBJECT } from "../catalog/change.server";
import { typesOf } from "../events/types";
import { settings, storeSettings } from "../settings/store.server";

/** What only the records can show. Once shown it is noted, and never looked up again. */
export type Evidence = "sold" | "catalog" | "booked" | "hours" | "mail" | "download";

/** One round trip, in which each test stops at its first row. A test key's payment is no sale. */
async function readEvidence(): Promise<Evidence[]> {
  const [found] = await db.$queryRaw<[Record<Evidence, bigint>]>`
    SELECT
      EXISTS (SELECT 1 FROM "Payment" WHERE "isTest" = 0 AND "livemode" IS NOT 0
        AND "undoneAt" IS NULL) AS "sold",
      EXISTS (SELECT 1 FROM "AuditEvent"
        WHERE "action" IN (${Prisma.join(typesOf(["service", "product"]))})
          OR ("action" = 'settings.changed' AND "subjectId" = ${RATES_SUBJECT})) AS "catalog",
      EXISTS (SELECT 1 FROM "ConsultingSession" WHERE "startsAt" IS NOT NULL AND "isTest" = 0)
        AS "booked",
      EXISTS (SELECT 1 FROM "AuditEvent" WHERE "action" = 'calendar.changed'
        OR ("action" = 'settings.changed' AND "subjectId" = 'scheduling')) AS "hours",
      EXISTS (SELECT 1 FROM "Mail" WHERE "status" = 'sent') AS "mail",
      EXISTS (SELECT 1 FROM "AuditEvent" WHERE "action" = 'backup.downloaded') AS "download"`;
  return (Object.keys(found) as Evidence[]).filter((name) => Number(found[name]) === 1);
}

/** Looks at the records, notes what is new, and returns all that has ever been shown. */
export async function gatherEvidence(): Promise<string[]> {
  const noted = settings().setup.proven;
  const proven = [...new Set([...noted, ...(await readEvidence())])];
  if (proven.length === noted.length) return proven;
  try {
    await transact((tx) => storeSettings(tx, "setup", { proven }));
  } catch (error) {
    // The overview must open on a full disk. The next visit looks again.
    if (!isDiskFault(error)) throw error;
  }
  return proven;
}

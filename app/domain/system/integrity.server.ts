import { db, type Prisma } from "~/platform/db/client.server";
import { INTEGRITY_RULES } from "./integrity-rules.server";

/** One fault can touch every row, and the first few are enough to find it. */
const EXAMPLES_PER_RULE = 20;

async function fileProblems(): Promise<string[]> {
  const findings = await db.$queryRaw<{ finding: string }[]>`
    SELECT integrity_check AS finding FROM pragma_integrity_check WHERE integrity_check <> 'ok'
    LIMIT ${EXAMPLES_PER_RULE}`;
  return findings.map(({ finding }) => `The database file is damaged: ${finding}`);
}

async function breachesOf(rule: Prisma.Sql): Promise<string[]> {
  const rows = await db.$queryRaw<{ problem: string }[]>`${rule} LIMIT ${EXAMPLES_PER_RULE}`;
  return rows.map(({ problem }) => problem);
}

/**
 * Checks the database file and the books, and returns a sentence for each problem. Each rule is
 * one statement, which sees one moment, so this is safe while the site is serving.
 */
export async function checkIntegrity(): Promise<string[]> {
  const damage = await fileProblems().catch((error: unknown) => {
    // Some damage stops SQLite's own check.
    if (!(error instanceof Error) || !/malformed/.test(error.message)) throw error;
    return ["The database file is damaged: SQLite cannot read it."];
  });
  if (damage.length > 0) return damage;

  const breaches = await Promise.all(INTEGRITY_RULES.map(breachesOf));
  return breaches.flat();
}

/** A quote that was withdrawn, replaced or declined after a backup must not be on offer again. */
import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import { readDatabaseIfAble } from "~/platform/db/files.server";
import { UNANSWERED } from "../quotes/find.server";

/** None if the replaced database is missing, damaged or older than quotes. */
export function endedQuotesIn(file: string): string[] {
  const sql = `SELECT orderId FROM Quote
    WHERE coalesce(withdrawnAt, replacedById, declinedAt) IS NOT NULL`;
  return (
    readDatabaseIfAble(file, (database) => database.prepare(sql).pluck().all() as string[]) ?? []
  );
}

export async function withdrawEndedQuotes(tx: Tx, ids: string[]): Promise<void> {
  for (const orderId of ids) {
    await tx.quote.updateMany({ where: { orderId, ...UNANSWERED }, data: { withdrawnAt: now() } });
  }
}

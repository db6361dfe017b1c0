/** A link that was revoked or replaced after a backup must not come back to life with it. */
import type { Tx } from "~/platform/db/client.server";
import { readDatabaseIfAble } from "~/platform/db/files.server";

export type ChangedLink = { id: string; linkSalt: string | null };

/** None if the replaced database is missing, damaged or older than links. */
export function changedLinksIn(file: string): ChangedLink[] {
  const sql = `SELECT id, linkSalt FROM "Order" WHERE id IN
    (SELECT subjectId FROM AuditEvent WHERE action IN ('delivery.link_issued', 'delivery.link_revoked'))`;
  return readDatabaseIfAble(file, (database) => database.prepare(sql).all() as ChangedLink[]) ?? [];
}

/** Ends each link on which the two databases disagree, since either may be the older. */
export async function endChangedLinks(tx: Tx, links: ChangedLink[]): Promise<void> {
  for (const { id, linkSalt } of links) {
    await tx.order.updateMany({ where: { id, NOT: { linkSalt } }, data: { linkSalt: null } });
  }
}

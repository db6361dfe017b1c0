import { db, type LedgerKind } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { type Paged, paginate } from "../../basics/paging";
import { reasonFor } from "../../ledger/reasons";

export interface HistoryEntry {
  id: number;
  kind: LedgerKind;
  reason: string;
  note: string | null;
  actorLabel: string;
  createdAt: string;
  totalDelta: number;
  usedDelta: number;
  reservedDelta: number;
}

/** A lot's entries, newest first. */
export async function lotHistory(
  actor: Principal,
  lotId: string,
  page: number,
): Promise<Paged<HistoryEntry>> {
  authorize(actor, "hours.read");
  const where = { lotId };
  return paginate(page, await db.ledgerEntry.count({ where }), async (window) => {
    const entries = await db.ledgerEntry.findMany({
      ...window,
      where,
      orderBy: { id: "desc" },
      omit: { lotId: true, clientId: true, sessionId: true, pairId: true, actorId: true },
      include: { session: { select: { note: true } } },
    });
    return entries.map(({ session, createdAt, ...entry }) => ({
      ...entry,
      reason: reasonFor(actor, entry.reason),
      note: entry.kind === "use" ? (session?.note ?? null) : null,
      createdAt: createdAt.toISOString(),
    }));
  });
}

import { now } from "~/platform/clock";
import type { LedgerKind, Lot, LotSource, Prisma, Tx } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatCount } from "../basics/format";
import { freeMinutes, hasExpired, HOURS_REMOVED, type LotFigures } from "./lot";
import { valueBeforeCommit } from "./movements.server";

export interface NewEntry {
  actor: Principal;
  lot: Lot;
  kind: LedgerKind;
  /** Signed changes to the lot's figures. */
  change: { total?: number; used?: number; reserved?: number };
  /** Shown to the client on the statement. */
  reason: string;
  sessionId?: string;
}

/** Entries never change, so they hold nothing that deleting a client's person would have to erase. */
export function ledgerLabel(actor: Principal): string {
  return isAgency(actor) ? actor.label : "Client";
}

function figures({ totalMinutes, usedMinutes, reservedMinutes }: LotFigures): LotFigures {
  return { totalMinutes, usedMinutes, reservedMinutes };
}

/**
 * The only way that minutes move. A trigger applies the entry to its lot, and refuses one that
 * would take it below zero. Returns the lot as it then stands.
 */
export async function postEntry(tx: Tx, entry: NewEntry): Promise<Lot> {
  const { actor, lot, kind, reason, sessionId } = entry;
  const { total = 0, used = 0, reserved = 0 } = entry.change;
  await tx.ledgerEntry.create({
    data: {
      lotId: lot.id,
      clientId: lot.clientId,
      sessionId,
      kind,
      totalDelta: total,
      usedDelta: used,
      reservedDelta: reserved,
      actorId: actor.id,
      actorLabel: ledgerLabel(actor),
      reason,
      createdAt: now(),
    },
    select: { id: true },
  });
  if (!lot.isTest && (total !== 0 || used !== 0)) valueBeforeCommit(tx, lot.id);
  const updated = await tx.lot.findUniqueOrThrow({ where: { id: lot.id } });
  await recordAudit(tx, {
    actor,
    action: `ledger.${kind}`,
    summary: `${formatCount(Math.abs(total || used || reserved), "minute")}: ${reason}`,
    clientId: lot.clientId,
    subjectId: lot.id,
    before: figures(lot),
    after: figures(updated),
  });
  return updated;
}

const OPENING_KIND: Record<LotSource, LedgerKind> = {
  purchase: "purchase",
  grant: "adjust",
  import: "import",
};

type LotDetails = Pick<
  Prisma.LotUncheckedCreateInput,
  | "clientId"
  | "service"
  | "source"
  | "label"
  | "priceCents"
  | "orderId"
  | "lineId"
  | "isTest"
  | "importKey"
  | "validFromOn"
  | "expiresAt"
>;

/** Opens a lot and posts the entry that fills it. */
export async function createLot(
  tx: Tx,
  {
    actor,
    minutes,
    reason,
    ...details
  }: LotDetails & { actor: Principal; minutes: number; reason: string },
): Promise<Lot> {
  const lot = await tx.lot.create({ data: { ...details, createdAt: now() } });
  const kind = OPENING_KIND[details.source];
  return postEntry(tx, { actor, lot, kind, change: { total: minutes }, reason });
}

/** Removes what is free in a lot that has expired or been voided. Other lots are left alone. */
export async function forfeitFreeMinutes(tx: Tx, actor: Principal, lot: Lot): Promise<void> {
  const change = { total: -freeMinutes(lot) };
  if (change.total === 0) return;
  if (lot.voidedAt) {
    await postEntry(tx, { actor, lot, kind: "adjust", change, reason: HOURS_REMOVED });
  } else if (hasExpired(lot, now())) {
    await postEntry(tx, { actor, lot, kind: "expire", change, reason: "Hours expired" });
  }
}

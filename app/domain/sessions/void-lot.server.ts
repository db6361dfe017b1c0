import { now } from "~/platform/clock";
import { type Prisma, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { forfeitFreeMinutes } from "../ledger/entries.server";
import { cancelSession } from "./cancel.server";
import { reservationsOf } from "./reservations.server";
import { UNFINISHED } from "./status";

/** "Deletes" a lot and keeps the books whole: its bookings are cancelled and its minutes go. */
export async function voidLot(
  tx: Tx,
  { actor, lotId, reason }: { actor: Principal; lotId: string; reason: string },
): Promise<void> {
  const lot = found(await tx.lot.findUnique({ where: { id: lotId } }), "hours package");
  if (lot.voidedAt) return;

  const sessions = await tx.consultingSession.findMany({
    where: { status: { in: UNFINISHED }, entries: { some: { lotId } } },
  });
  for (const session of sessions) {
    const reservations = await reservationsOf(tx, session.id);
    if (reservations.some((reservation) => reservation.lot.id === lotId)) {
      await cancelSession(tx, { actor, sessionId: session.id, reason, lotsBeingVoided: [lotId] });
    }
  }

  const voided = await tx.lot.update({ where: { id: lotId }, data: { voidedAt: now() } });
  await forfeitFreeMinutes(tx, actor, voided);
  await recordAudit(tx, {
    actor,
    action: "lot.voided",
    summary: `Voided ${lot.label}: ${reason}`,
    clientId: lot.clientId,
    subjectId: lotId,
  });
}

/** Voiding would cancel a session under way, and its work would go unrecorded. */
export async function assertNoTimerOn(reader: Tx, lot: Prisma.LotWhereInput): Promise<void> {
  const where = { status: "confirmed", entries: { some: { lot } } } as const;
  if (await reader.consultingSession.count({ where })) {
    throw new DomainError(
      "Stop the timer that draws on these hours first, so that the time worked is recorded.",
    );
  }
}

export async function deleteLot({
  actor,
  lotId,
}: {
  actor: Principal;
  lotId: string;
}): Promise<void> {
  authorize(actor, "hours.adjust");
  return transact(async (tx) => {
    await assertNoTimerOn(tx, { id: lotId });
    await voidLot(tx, { actor, lotId, reason: "Its hours were removed" });
  });
}

import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { formatCount } from "../basics/format";
import { prorate } from "../basics/numbers";
import { type Books, creditsInForce, isCreditedInFull, keptCents } from "../orders/books";
import { readBooks } from "../orders/books.server";
import { markCancelled } from "../orders/cancel.server";
import { assertPeriodOpen } from "../settings/books.server";
import { billAfterwards } from "./bill-afterwards.server";
import { reserveMinutes, returnUsedMinutes, settleReservation } from "./reservations.server";
import { DESK_WORK } from "./status";
import { findSession, type SessionStep } from "./timer-state.server";

export interface Correction extends SessionStep {
  /** The used minutes that the admin was looking at. */
  seenMinutes: number;
  usedMinutes: number;
  note: string | null;
}

async function moveMinutes(
  tx: Tx,
  { actor, session, extra }: { actor: Principal; session: ConsultingSession; extra: number },
): Promise<void> {
  const change = { actor, session, reason: "Session minutes corrected" };
  if (extra < 0) return returnUsedMinutes(tx, { ...change, minutes: -extra });
  await reserveMinutes(tx, { ...change, minutes: extra });
  await settleReservation(tx, { ...change, usedMinutes: extra });
}

/** New minutes cancel the bill and issue another, which is for those who manage payments. */
export function assertMayReplaceBill(actor: Principal, { orderId }: ConsultingSession): void {
  if (orderId === null || can(actor, "payments.manage")) return;
  throw new DomainError(
    "This session has been billed, so ask an owner to change its minutes. You can still change its note.",
  );
}

/** A new bill is for the whole session, so it would ask again for what was paid or forgiven. */
function obstacleToReplacing(bill: Books): string | null {
  const isForgiven = creditsInForce(bill).some(({ kind }) => kind !== "cancellation");
  if (isForgiven && isCreditedInFull(bill)) {
    return "This session's bill has been credited or written off, so it is not billed again. Correct its minutes under Time.";
  }
  if (bill.status === "paid" || keptCents(bill) > 0) {
    return "This session has been paid for, so its minutes stand. Refund it from Payments instead.";
  }
  return isForgiven
    ? "Part of this session's bill has been credited, so its minutes stand. Issue another credit note from Payments instead."
    : null;
}

async function replaceBill(tx: Tx, actor: Principal, session: ConsultingSession): Promise<void> {
  assertMayReplaceBill(actor, session);
  const bill = session.orderId ? await readBooks(tx, session.orderId) : null;
  const obstacle = bill && obstacleToReplacing(bill);
  if (obstacle) throw new DomainError(obstacle, { field: "usedMinutes" });
  if (bill?.status === "open") await markCancelled(tx, actor, bill);
  const billed = { minutes: session.usedMinutes ?? 0, priceCents: session.usedCents ?? 0 };
  await billAfterwards(tx, { actor, session, ...billed });
}

async function isTimesheetWork(
  tx: Tx,
  { id, kind, packageName }: ConsultingSession,
): Promise<boolean> {
  if (kind === "imported" || packageName === DESK_WORK) return true;
  return (await tx.uncoveredWork.count({ where: { sessionId: id } })) > 0;
}

export async function applyCorrection(tx: Tx, correction: Correction): Promise<undefined> {
  const { actor, sessionId, seenMinutes, usedMinutes, note } = correction;
  const before = await findSession(tx, { actor, sessionId });
  if (before.status !== "completed") {
    throw new DomainError("Only a completed session can be corrected.");
  }
  if (await isTimesheetWork(tx, before)) {
    throw new DomainError("This work belongs to the timesheet, so correct it under Time.");
  }
  if (before.workedOn) await assertPeriodOpen(tx, before.workedOn);
  if (before.usedMinutes !== seenMinutes) {
    throw new DomainError(
      `This session changed while you were editing. It now shows ${before.usedMinutes} minutes used.`,
    );
  }

  const extra = usedMinutes - seenMinutes;
  const minutes = Math.max(before.minutes, usedMinutes);
  const worthOf = (part: number): number => prorate(before.priceCents, part, before.minutes);
  const session = await tx.consultingSession.update({
    where: { id: sessionId },
    data: {
      note,
      minutes,
      priceCents: worthOf(minutes),
      usedMinutes,
      usedCents: worthOf(usedMinutes),
    },
  });
  if (extra !== 0 && session.billing === "prepaid")
    await moveMinutes(tx, { actor, session, extra });
  if (extra !== 0 && session.billing === "afterwards") await replaceBill(tx, actor, session);

  await recordAudit(tx, {
    actor,
    action: "session.corrected",
    summary:
      extra === 0
        ? "Changed a session's work note"
        : `Corrected a session from ${seenMinutes} to ${formatCount(usedMinutes, "minute")}`,
    clientId: session.clientId,
    subjectId: sessionId,
    before: { usedMinutes: seenMinutes },
    after: { usedMinutes },
  });
}

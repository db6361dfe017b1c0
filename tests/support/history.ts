import { SYSTEM } from "~/domain/access/principal";
import { createPrepaidSession } from "~/domain/sessions/create.server";
import { settleReservation } from "~/domain/sessions/reservations.server";
import { now } from "~/platform/clock";
import { transact, type User } from "~/platform/db/client.server";

interface Work {
  service?: string;
  /** Defaults to the minutes used. */
  reserved?: number;
  note?: string;
  isTest?: boolean;
}

/** Records a finished session that took `usedMinutes` from the client's balance just now. */
export function spendMinutes(client: User, usedMinutes: number, work: Work = {}): Promise<void> {
  const { service = "web-development", reserved = usedMinutes, isTest = false, note } = work;
  const purse = { clientId: client.id, service, isTest };
  return transact(async (tx) => {
    const session = await createPrepaidSession(tx, {
      actor: SYSTEM,
      ...purse,
      personId: client.id,
      minutes: reserved,
    });
    await settleReservation(tx, {
      actor: SYSTEM,
      session,
      usedMinutes,
      reason: "Session completed",
    });
    await tx.consultingSession.update({
      where: { id: session.id },
      data: { status: "completed", usedMinutes, note, finishedAt: now() },
    });
  });
}

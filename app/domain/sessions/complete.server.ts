import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { leftBehindKey } from "../accounts/staff.server";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatCount, formatMoney } from "../basics/format";
import { prorate } from "../basics/numbers";
import { bookingTime, businessDate } from "../settings/books.server";
import { billAfterwards, leaveUnbilled } from "./bill-afterwards.server";
import { withdrawIfHeldEarly } from "./held-early.server";
import { settleReservation } from "./reservations.server";
import { calendlyHostKey } from "./set-time.server";

export type Completion = {
  usedMinutes: number;
  /** What went back to the balance of a prepaid session. */
  releasedMinutes: number;
  /** The bill of a pay-afterwards session, or null if none was raised. */
  billedCents: number | null;
  paysAfterwards: boolean;
  isLeftUnbilled?: boolean;
};

interface Ending {
  actor: Principal;
  session: ConsultingSession;
  usedMinutes: number;
  at: Date;
  /** For the ledger and the audit log. */
  reason: string;
  /** For a pay-afterwards session, in place of its bill. */
  leavesUnbilled?: boolean;
}

/** Spends a session's used minutes, or bills them. Prepaid time is never charged again. */
export async function completeSession(tx: Tx, ending: Ending): Promise<Completion> {
  const { actor, usedMinutes, at, reason } = ending;
  const { id, minutes, priceCents, status } = ending.session;
  const usedCents = prorate(priceCents, usedMinutes, minutes);
  const session = await tx.consultingSession.update({
    where: { id },
    data: {
      status: "completed",
      usedMinutes,
      usedCents,
      finishedAt: at,
      workedOn: businessDate(bookingTime(at)),
    },
  });
  await recordAudit(tx, {
    actor,
    action: "session.completed",
    summary: `${reason}: ${formatCount(usedMinutes, "minute")}, worth ${formatMoney(usedCents)}`,
    clientId: session.clientId,
    subjectId: id,
    before: { status },
    after: { status: "completed", usedMinutes, usedCents },
  });
  await clearFlag(tx, leftBehindKey(id));
  await clearFlag(tx, calendlyHostKey(id));
  await withdrawIfHeldEarly(tx, { actor, session });

  if (session.billing === "afterwards" && ending.leavesUnbilled && usedMinutes > 0) {
    await leaveUnbilled(tx, session, usedMinutes);
    return {
      usedMinutes,
      releasedMinutes: 0,
      billedCents: null,
      paysAfterwards: true,
      isLeftUnbilled: true,
    };
  }
  if (session.billing === "afterwards") {
    const bill = await billAfterwards(tx, {
      actor,
      session,
      minutes: usedMinutes,
      priceCents: usedCents,
    });
    const billedCents = bill?.priceCents ?? null;
    return { usedMinutes, releasedMinutes: 0, billedCents, paysAfterwards: true };
  }
  await settleReservation(tx, { actor, session, reason, usedMinutes });
  const releasedMinutes = minutes - usedMinutes;
  return { usedMinutes, releasedMinutes, billedCents: null, paysAfterwards: false };
}

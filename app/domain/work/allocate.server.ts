/** Keeps minutes worked equal to those covered, unbilled, invoiced and not charged. */
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { prorate, sum } from "../basics/numbers";
import { rateOn } from "../catalog/rate-history.server";
import { expiryDate } from "../ledger/expiry.server";
import { watchingBalance } from "../ledger/low-balance.server";
import { writtenOffFrom } from "../ledger/split.server";
import { minutesClaimedByRefunds } from "../orders/refund-claims.server";
import { returnUsedMinutes, usesOf } from "../sessions/reservations.server";
import { coverFromHours } from "./cover.server";
import { type Accounted, NOTHING_ACCOUNTED } from "./fates";
import { overageRateFor } from "./overage.server";

export type DatedWork = ConsultingSession & { workedOn: string; usedMinutes: number };

/** Covered minutes are worth what was paid for them, and the others their rate. */
export async function revalue(tx: Tx, { id, kind, priceCents }: ConsultingSession): Promise<void> {
  const charged = await tx.uncoveredWork.findMany({
    where: { sessionId: id, fate: { not: "not_charged" } },
  });
  let usedCents = sum(charged.map(({ rateCents, minutes }) => prorate(rateCents, minutes, 60)));
  for (const { lot, minutes } of await usesOf(tx, id)) {
    const bought = lot.totalMinutes + (await writtenOffFrom(tx, lot));
    usedCents += prorate(lot.priceCents, minutes, bought);
  }
  await tx.consultingSession.update({
    where: { id },
    data: { usedCents, priceCents: kind === "call" ? Math.max(priceCents, usedCents) : usedCents },
  });
}

export interface Allocation {
  actor: Principal;
  /** As it is to be, with no invoiced minutes. */
  session: DatedWork;
  /** Where its minutes are now. New work has none. */
  before?: Accounted;
  notChargedMinutes: number;
  /** Other lots and another rate may apply to another day. */
  formerDate?: string;
  reason: string;
}

/**
 * Gives back what work used, so that it can draw for another day. Minutes stay where they are if
 * the client would lose them: to a void, a dispute, a refund, or an expiry from before the work.
 */
async function releaseForRedraw(
  tx: Tx,
  { actor, session, reason }: Allocation,
  formerDate: string,
): Promise<number> {
  const former = { ...session, workedOn: formerDate };
  let released = 0;
  for (const { lot, minutes } of await usesOf(tx, session.id)) {
    const hadExpired = (expiryDate(lot.expiresAt) ?? formerDate) < formerDate;
    if (lot.voidedAt || lot.frozenAt || hadExpired) continue;
    if ((await minutesClaimedByRefunds(tx, { lot, session })) > 0) continue;
    await returnUsedMinutes(tx, { actor, session: former, reason, minutes, lotId: lot.id });
    released += minutes;
  }
  return released;
}

/** Returns the minutes that hours then cover. */
async function moveMinutes(tx: Tx, allocation: Allocation): Promise<number> {
  const { actor, session, before = NOTHING_ACCOUNTED, reason } = allocation;
  const { workedOn: date } = session;
  const { formerDate = date } = allocation;
  const charged = session.usedMinutes - allocation.notChargedMinutes;

  const held =
    before.covered - (formerDate === date ? 0 : await releaseForRedraw(tx, allocation, formerDate));
  if (held < charged) {
    return (
      held + (await coverFromHours(tx, { actor, session, date, reason, minutes: charged - held }))
    );
  }
  await returnUsedMinutes(tx, { actor, session, reason, minutes: held - charged });
  return charged;
}

/** Posts the entries that bring the ledger in line with a piece of work, and notes what is left. */
export async function allocate(tx: Tx, allocation: Allocation): Promise<Accounted> {
  const { session, formerDate, notChargedMinutes: notCharged } = allocation;
  const { id: sessionId, workedOn: date } = session;
  const covered = await watchingBalance(tx, session, () => moveMinutes(tx, allocation));
  const unbilled = session.usedMinutes - notCharged - covered;

  const earlier =
    formerDate === date ? await tx.uncoveredWork.findFirst({ where: { sessionId } }) : null;
  await tx.uncoveredWork.deleteMany({ where: { sessionId } });
  if (unbilled + notCharged > 0) {
    const rateCents =
      session.agreedRateCents ??
      earlier?.rateCents ??
      (await overageRateFor(tx, session)) ??
      (await rateOn(tx, session, date));
    const rows = [
      { sessionId, rateCents, fate: "unbilled", minutes: unbilled },
      { sessionId, rateCents, fate: "not_charged", minutes: notCharged },
    ] as const;
    await tx.uncoveredWork.createMany({ data: rows.filter(({ minutes }) => minutes > 0) });
  }

  await revalue(tx, session);
  return { ...NOTHING_ACCOUNTED, covered, unbilled, notCharged };
}

import { now } from "~/platform/clock";
import { type ConsultingSession, db, transact, type Tx } from "~/platform/db/client.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { type Principal, SYSTEM } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatInstant } from "../basics/format";
import { hasTime } from "../basics/interval";
import { settings } from "../settings/store.server";
import { mailHeldEarly } from "./booking-mails.server";
import { flagBookingLeftInCalendly } from "./set-time.server";

/**
 * A finished session holds no time, so anyone can book its slot. If that slot is still to come,
 * the invitation is withdrawn, and the session moves to when it really took place.
 */
export async function withdrawIfHeldEarly(
  tx: Tx,
  { actor, session }: { actor: Principal; session: ConsultingSession },
): Promise<void> {
  const { id, clientId, finishedAt } = session;
  if (!hasTime(session) || !finishedAt || finishedAt >= session.startsAt) return;
  const timer = await tx.timer.findUnique({ where: { sessionId: id } });
  const startsAt = timer?.startedAt ?? finishedAt;
  await tx.consultingSession.update({ where: { id }, data: { startsAt, endsAt: finishedAt } });
  await mailHeldEarly(tx, session, startsAt);
  await flagBookingLeftInCalendly(tx, session);
  await recordAudit(tx, {
    actor,
    action: "session.held_early",
    summary: `Freed ${formatInstant(session.startsAt, settings().site.timeZone)}, since its session took place early`,
    clientId,
    subjectId: id,
    before: { startsAt: session.startsAt },
    after: { startsAt },
  });
}

/** Release 1.0 left such invitations standing, and its data may still hold some. */
export async function withdrawStandingInvitations(): Promise<void> {
  const sessions = await db.consultingSession.findMany({
    where: { status: "completed", startsAt: { gt: now() } },
  });
  await forEachDespiteFailures(sessions, (session) =>
    transact((tx) => withdrawIfHeldEarly(tx, { actor: SYSTEM, session })),
  );
}

import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatInstant } from "../basics/format";
import { intervalOf } from "../basics/interval";
import { agencyCalendar } from "../calendars/calendar.server";
import { settings } from "../settings/store.server";
import { mailNewTime } from "./booking-mails.server";
import { remindersPassed } from "./reminders.server";

export function leftInCalendlyKey(inviteeUri: string): string {
  return `calendly-left:${inviteeUri}`;
}

/** Calendly is never called, so a booking of its own that ends here must be ended there by hand. */
export async function flagBookingLeftInCalendly(tx: Tx, session: ConsultingSession): Promise<void> {
  const { calendlyInviteeUri: uri, startsAt } = session;
  if (!uri || !startsAt) return;
  const invitee = await tx.calendlyInvitee.findUnique({ where: { uri } });
  if (invitee?.isCanceled) return;
  await raiseFlag(tx, {
    key: leftInCalendlyKey(uri),
    topic: "calendar",
    message: `The session of ${formatInstant(startsAt, settings().site.timeZone)} was moved or cancelled here. Cancel its booking in Calendly too.`,
    path: "/admin/calendar",
  });
}

interface NewTime {
  actor: Principal;
  session: ConsultingSession;
  startsAt: Date;
  calendlyInviteeUri?: string;
}

/** Gives a session its first or a new time. The caller has checked that the time is free. */
export async function setSessionTime(tx: Tx, change: NewTime): Promise<void> {
  const { actor, session, startsAt, calendlyInviteeUri = null } = change;
  const time = intervalOf(startsAt, session.minutes);
  const { id: calendarId, userId: staffId } = await agencyCalendar(tx);
  const updated = await tx.consultingSession.update({
    where: { id: session.id },
    data: {
      status: "scheduled",
      ...time,
      ...remindersPassed(startsAt),
      calendlyInviteeUri,
      calendarId,
      staffId,
    },
  });
  if (!calendlyInviteeUri) await flagBookingLeftInCalendly(tx, session);

  const isMove = session.status === "scheduled";
  const booking = { ...updated, ...time };
  await mailNewTime(tx, { actor, booking, change: isMove ? "moved" : "confirmed" });
  const when = formatInstant(startsAt, settings().site.timeZone);
  await recordAudit(tx, {
    actor,
    action: isMove ? "session.moved" : "session.scheduled",
    summary: isMove ? `Moved a session to ${when}` : `Booked a session for ${when}`,
    clientId: session.clientId,
    subjectId: session.id,
    before: { startsAt: session.startsAt },
    after: { startsAt },
  });
}

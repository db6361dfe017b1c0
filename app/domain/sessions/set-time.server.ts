import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { leftBehindKey } from "../accounts/staff.server";
import { clearFlag, raiseFlag, rewordFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatInstant } from "../basics/format";
import { hasTime, intervalOf } from "../basics/interval";
import { hasTeam, type StaffCalendar } from "../calendars/calendar.server";
import { settings } from "../settings/store.server";
import { bookingDetails } from "./booking-details";
import { mailFormerConsultant, mailNewTime, type TimeChange } from "./booking-mails.server";
import { remindersPassed } from "./reminders.server";

export function leftInCalendlyKey(inviteeUri: string): string {
  return `calendly-left:${inviteeUri}`;
}

export function calendlyHostKey(sessionId: string): string {
  return `calendly-host:${sessionId}`;
}

/** Calendly is never called, so a booking of its own that ends here must be ended there by hand. */
export async function flagBookingLeftInCalendly(tx: Tx, session: ConsultingSession): Promise<void> {
  const { calendlyInviteeUri: uri, startsAt } = session;
  if (!uri || !startsAt) return;
  await clearFlag(tx, calendlyHostKey(session.id));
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
  calendar: StaffCalendar;
  calendlyInviteeUri?: string | null;
  /** Its consultant is leaving, and need not be told. */
  isHandOver?: boolean;
}

function changeOf({ session, startsAt, calendar }: NewTime): TimeChange {
  if (session.status !== "scheduled") return "confirmed";
  const keepsTime = session.startsAt?.getTime() === startsAt.getTime();
  return keepsTime && session.calendarId !== calendar.id ? "reassigned" : "moved";
}

/** A booking that stays in Calendly keeps its host there, whoever is given it here. */
async function flagHostInCalendly(tx: Tx, { session, startsAt, calendar }: NewTime): Promise<void> {
  if (!session.calendlyInviteeUri) return;
  const key = calendlyHostKey(session.id);
  const message = `The session of ${formatInstant(startsAt, settings().site.timeZone)} is now with ${calendar.name}. Make them its host in Calendly too.`;
  if (session.calendarId === calendar.id) return rewordFlag(tx, key, message);
  await clearFlag(tx, key);
  await raiseFlag(tx, { key, topic: "calendar", message, path: "/admin/calendar" });
}

/** Gives a session its first or a new time, or another calendar. The caller has checked that the time is free. */
export async function setSessionTime(tx: Tx, change: NewTime): Promise<void> {
  const { actor, session, startsAt, calendar, calendlyInviteeUri = null } = change;
  const time = intervalOf(startsAt, session.minutes);
  const { id: calendarId, userId: staffId } = calendar;
  // Asked first, since this booking may be the last in the calendar of somebody who has left.
  const isTeam = await hasTeam(tx);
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
  if (calendlyInviteeUri) await flagHostInCalendly(tx, change);
  else await flagBookingLeftInCalendly(tx, session);
  await clearFlag(tx, leftBehindKey(session.id));

  const kind = changeOf(change);
  const formerId = session.calendarId === calendarId ? null : session.calendarId;
  await mailNewTime(tx, { actor, booking: { ...updated, ...time }, change: kind });
  if (formerId && hasTime(session) && !change.isHandOver)
    await mailFormerConsultant(tx, { actor, booking: session, successor: calendar.name });

  const when =
    formatInstant(startsAt, settings().site.timeZone) + (isTeam ? ` with ${calendar.name}` : "");
  const records = {
    confirmed: { action: "session.scheduled", summary: `Booked a session for ${when}` },
    moved: { action: "session.moved", summary: `Moved a session to ${when}` },
    reassigned: { action: "session.reassigned", summary: `Reassigned a session, now on ${when}` },
  } as const;
  await recordAudit(tx, {
    actor,
    ...records[kind],
    clientId: session.clientId,
    subjectId: session.id,
    before: { startsAt: session.startsAt, ...(formerId && { staffId: session.staffId }) },
    after: { startsAt, ...(formerId && { staffId }) },
    details: bookingDetails({ ...updated, ...time }, kind === "moved" ? session.startsAt : null),
  });
}

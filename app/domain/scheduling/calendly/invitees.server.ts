import { z } from "zod";
import { now } from "~/platform/clock";
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import { CALENDLY } from "../../access/principal";
import { calendlyCalendarId } from "../../accounts/staff.server";
import { clearFlag, raiseFlag } from "../../audit/flags.server";
import { dateAt } from "../../basics/days";
import { formatInstant } from "../../basics/format";
import { intervalOf, minutesIn } from "../../basics/interval";
import { readCalendar, type StaffCalendar } from "../../calendars/calendar.server";
import { instantField } from "../../calendars/fields";
import { bookedTimes } from "../../calendars/free-time.server";
import { canClientChange } from "../../sessions/booking-rules";
import { cancelSession } from "../../sessions/cancel.server";
import { leftInCalendlyKey, setSessionTime } from "../../sessions/set-time.server";
import { settings } from "../../settings/store.server";
import { calendlyLength, isCalendlyAddress } from "./links";
import { sessionIdIn } from "./offer.server";

export const inviteeSchema = z.object({
  uri: z.string().min(1),
  rescheduled: z.boolean().nullish(),
  old_invitee: z.string().nullish(),
  reschedule_url: z.string().nullish(),
  tracking: z.object({ utm_content: z.string().nullish() }).nullish(),
  cancellation: z.object({ canceler_type: z.string().nullish() }).nullish(),
  scheduled_event: z.object({ start_time: instantField("start"), end_time: instantField("end") }),
});

type Invitee = z.infer<typeof inviteeSchema>;

/** A moved booking may have lost its token, and is then known by the booking that it replaces. */
async function sessionOf(tx: Tx, invitee: Invitee): Promise<ConsultingSession | null> {
  const known = await tx.calendlyInvitee.findFirst({
    where: { uri: { in: [invitee.uri, invitee.old_invitee ?? ""] }, sessionId: { not: null } },
  });
  const id = known?.sessionId ?? sessionIdIn(invitee.tracking?.utm_content);
  return id ? tx.consultingSession.findUnique({ where: { id } }) : null;
}

async function noteCanceled(tx: Tx, uri: string, sessionId: string | undefined): Promise<void> {
  await tx.calendlyInvitee.upsert({
    where: { uri },
    create: { uri, sessionId, isCanceled: true, receivedAt: now() },
    update: { isCanceled: true },
  });
  await clearFlag(tx, leftInCalendlyKey(uri));
}

function flag(tx: Tx, key: string, invitee: Invitee, problem: string): Promise<void> {
  const { timeZone } = settings().site;
  const startsAt = invitee.scheduled_event.start_time;
  return raiseFlag(tx, {
    key: `calendly-${key}:${invitee.uri}`,
    topic: "calendar",
    message: `The Calendly booking of ${formatInstant(startsAt, timeZone)} ${problem}. Nothing was changed here and no minutes moved.`,
    path: `/admin/calendar?day=${dateAt(startsAt, timeZone)}`,
  });
}

function isWithinNotice(session: ConsultingSession): boolean {
  return !canClientChange(session, settings().scheduling.cancellationNoticeHours, now());
}

/** The stated calendar, unless Calendly is moving a booking that has been given to somebody else. */
function calendarFor(
  tx: Tx,
  { calendlyInviteeUri, calendarId }: ConsultingSession,
): Promise<StaffCalendar> {
  return readCalendar(tx, (calendlyInviteeUri && calendarId) || calendlyCalendarId());
}

async function objectionTo(
  tx: Tx,
  invitee: Invitee,
  session: ConsultingSession,
  calendar: StaffCalendar,
): Promise<string | null> {
  const { start_time: startsAt, end_time: endsAt } = invitee.scheduled_event;
  const minutes = minutesIn({ startsAt, endsAt });
  if (session.status !== "pending" && session.status !== "scheduled") {
    return `is for a session that is already ${session.status}`;
  }
  if (session.calendlyInviteeUri && !invitee.old_invitee) {
    return "is a second booking for one session";
  }
  if (minutes !== session.minutes && minutes !== calendlyLength(session.minutes)) {
    return `lasts ${minutes} minutes, but its session has ${session.minutes}`;
  }
  if (isWithinNotice(session)) return "moves a session after its cancellation notice began";
  if (!calendar.isStaffed) return "is for the calendar of somebody who no longer takes sessions";
  const clashes = await bookedTimes(
    tx,
    [calendar.id],
    intervalOf(startsAt, session.minutes),
    session.id,
  );
  return clashes.length > 0 ? "overlaps another session" : null;
}

export async function applyCreation(tx: Tx, invitee: Invitee): Promise<void> {
  const { uri, old_invitee: replaced, reschedule_url: link } = invitee;
  // Either a repeat, or its cancellation or replacement has overtaken it.
  if (await tx.calendlyInvitee.findUnique({ where: { uri } })) return;

  const session = await sessionOf(tx, invitee);
  const rescheduleUrl = link && isCalendlyAddress(link) ? link : null;
  await tx.calendlyInvitee.create({
    data: { uri, sessionId: session?.id, isCanceled: false, rescheduleUrl, receivedAt: now() },
  });
  if (replaced) await noteCanceled(tx, replaced, session?.id);
  if (!session) return flag(tx, "booking", invitee, "matches no session");

  const calendar = await calendarFor(tx, session);
  const objection = await objectionTo(tx, invitee, session, calendar);
  if (objection) return flag(tx, "booking", invitee, objection);
  const startsAt = invitee.scheduled_event.start_time;
  await setSessionTime(tx, {
    actor: CALENDLY,
    session,
    startsAt,
    calendar,
    calendlyInviteeUri: uri,
  });
}

export async function applyCancellation(tx: Tx, invitee: Invitee): Promise<void> {
  const { uri, old_invitee: replaced } = invitee;
  const session = await sessionOf(tx, invitee);
  await noteCanceled(tx, uri, session?.id);
  if (replaced) await noteCanceled(tx, replaced, session?.id);
  // A move is a cancellation and a creation, and the creation does the moving.
  if (invitee.rescheduled || session?.status !== "scheduled") return;
  const current = session.calendlyInviteeUri;
  if (!current || (current !== uri && current !== replaced)) return;

  if (invitee.cancellation?.canceler_type !== "host" && isWithinNotice(session)) {
    return flag(tx, "late", invitee, "was cancelled after the cancellation notice began");
  }
  const reason = "Cancelled in Calendly";
  await cancelSession(tx, { actor: CALENDLY, sessionId: session.id, reason });
}

/** What becomes of somebody's calendar, timers and tickets when they join or leave the staff. */
import { now } from "~/platform/clock";
import type { Calendar, IntroCall, Prisma, Tx, User } from "~/platform/db/client.server";
import { SYSTEM } from "../access/principal";
import { clearFlag, raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { callsToCome } from "../basics/calls-to-come";
import { formatInstant, fullName } from "../basics/format";
import { hasTime } from "../basics/interval";
import { settings } from "../settings/store.server";
import {
  ACTIVE_OWNERS,
  CALENDLY_LEAVER_PREFIX,
  calendlyCalendarId,
  heirOf,
  isWorking,
  leftBehindKey,
  NO_INTRO_HOST_KEY,
  NOBODY_BOOKABLE_KEY,
  openCalendar,
  openTicketsOf,
} from "./staff.server";
import { discardLapsedInvitations } from "./void-invitations.server";

async function passCalendar(tx: Tx, id: string, userId: string): Promise<void> {
  await tx.calendar.update({ where: { id }, data: { userId } });
  await tx.consultingSession.updateMany({
    where: { calendarId: id, status: "scheduled" },
    data: { staffId: userId },
  });
}

function introCallsToCome(reader: Tx, calendar: Prisma.CalendarWhereInput): Promise<IntroCall[]> {
  return reader.introCall.findMany({ where: { calendar, ...callsToCome() } });
}

async function flagIntroCalls(tx: Tx, calendarId: string): Promise<void> {
  for (const { id, leadId, startsAt } of await introCallsToCome(tx, { id: calendarId })) {
    await raiseFlag(tx, {
      key: leftBehindKey(id),
      topic: "calendar",
      message: `The intro call of ${formatInstant(startsAt, settings().site.timeZone)} is booked with somebody who no longer takes sessions. Move it to somebody else, or cancel it.`,
      path: `/admin/leads/${leadId}/call`,
    });
  }
  const { enabled, calendarIds } = settings().introCalls;
  if (!enabled || !calendarIds.includes(calendarId)) return;
  if (await tx.calendar.count({ where: { id: { in: calendarIds }, isBookable: true } })) return;
  await raiseFlag(tx, {
    key: NO_INTRO_HOST_KEY,
    topic: "calendar",
    message: "Nobody takes intro calls any more, so visitors are offered no times.",
    path: "/admin/calendar/event-types",
  });
}

/** Ends its feed too, which would go on showing clients to whoever has left. */
async function closeCalendar(tx: Tx, { id, isBookable }: Calendar): Promise<void> {
  await tx.calendar.update({
    where: { id },
    data: { isBookable: false, feedSalt: null, ...(isBookable && { suspendedAt: now() }) },
  });
  const bookings = await tx.consultingSession.findMany({
    where: { calendarId: id, status: "scheduled" },
  });
  for (const booking of bookings.filter(hasTime)) {
    await raiseFlag(tx, {
      key: leftBehindKey(booking.id),
      topic: "calendar",
      message: `The session of ${formatInstant(booking.startsAt, settings().site.timeZone)} is booked with somebody who no longer takes sessions. Reassign, move or cancel it.`,
      path: `/admin/calendar/book?session=${booking.id}`,
    });
  }
  await flagIntroCalls(tx, id);
  if (isBookable && (await tx.calendar.count({ where: { isBookable: true } })) === 0) {
    await raiseFlag(tx, {
      key: NOBODY_BOOKABLE_KEY,
      topic: "calendar",
      message: "Nobody takes bookings, so clients are offered no times.",
      path: "/admin/calendar/availability",
    });
  }
}

/** Calendly is never called, so it goes on offering the leaver's time until somebody changes it. */
function flagCalendlyLeaver(tx: Tx, userId: string, heir: User | null): Promise<void> {
  const remedy = heir
    ? `Make ${fullName(heir)} the host of its event types and bookings in Calendly.`
    : "Choose another calendar under Integrations, and change the host in Calendly.";
  return raiseFlag(tx, {
    key: CALENDLY_LEAVER_PREFIX + userId,
    topic: "calendar",
    message: `Calendly still books clients with somebody who no longer takes sessions. ${remedy}`,
    path: "/admin/calendar/integrations",
  });
}

/** Their secret addresses are the person's own. Each flag about one has its id in the key. */
async function forgetBusyCalendars(tx: Tx, calendarId: string): Promise<void> {
  for (const { id } of await tx.busyCalendar.findMany({
    where: { calendarId },
    select: { id: true },
  })) {
    await tx.flag.deleteMany({ where: { key: { contains: id } } });
  }
  await tx.busyCalendar.deleteMany({ where: { calendarId } });
}

/** Left running, a timer would use up all of the client's minutes. */
async function holdTimers(tx: Tx, staffId: string): Promise<void> {
  const at = now();
  const timers = await tx.timer.findMany({
    where: {
      session: { staffId },
      OR: [{ state: "paused" }, { state: "running", dueAt: { gt: at } }],
    },
    include: { session: { select: { clientId: true } } },
  });
  for (const { sessionId, session, resumedAt, startedAt } of timers) {
    if (resumedAt) {
      const bankedMs = { increment: Math.max(0, at.getTime() - resumedAt.getTime()) };
      await tx.timer.update({
        where: { sessionId },
        data: { state: "paused", bankedMs, resumedAt: null, dueAt: null },
      });
      await recordAudit(tx, {
        actor: SYSTEM,
        action: "timer.paused",
        summary: "Paused the timer of somebody who no longer takes sessions",
        clientId: session.clientId,
        subjectId: sessionId,
      });
    }
    await raiseFlag(tx, {
      key: leftBehindKey(sessionId),
      topic: "calendar",
      message: `The timer started on ${formatInstant(startedAt, settings().site.timeZone)} is paused, and belongs to somebody who no longer takes sessions. Finish it to record the time worked.`,
      path: "/admin/sessions",
    });
  }
}

async function arrive(tx: Tx, { id: userId, staffRole }: User): Promise<void> {
  const calendar = await tx.calendar.findUnique({ where: { userId } });
  if (calendar) {
    if (calendar.suspendedAt) await openCalendar(tx, userId);
    await clearFlag(tx, CALENDLY_LEAVER_PREFIX + userId);
  } else if (staffRole === "consultant") await openCalendar(tx, userId);
  else {
    // A further owner is not bookable until somebody says so.
    const unclaimed = await tx.calendar.findFirst({ where: { userId: null, isBookable: true } });
    if (unclaimed) await passCalendar(tx, unclaimed.id, userId);
  }
  const own = await tx.consultingSession.findMany({
    where: { staffId: userId, status: { in: ["scheduled", "confirmed"] } },
    select: { id: true },
  });
  const keys = [...own, ...(await introCallsToCome(tx, { userId }))].map(({ id }) =>
    leftBehindKey(id),
  );
  await tx.flag.deleteMany({ where: { key: { in: keys } } });
}

async function leave(tx: Tx, userId: string, user: User | null): Promise<void> {
  await holdTimers(tx, userId);
  await tx.deskTimer.updateMany({
    where: { staffId: userId, stoppedAt: null },
    data: { stoppedAt: now() },
  });
  await tx.ticket.updateMany({ where: openTicketsOf(userId), data: { assigneeId: null } });
  await tx.client.updateMany({ where: { consultantId: userId }, data: { consultantId: null } });

  // Removing a user's row takes their name off their calendar, as if the site had no owner yet.
  if (!user && !(await tx.user.count({ where: ACTIVE_OWNERS }))) return;
  for (const calendar of await tx.calendar.findMany({ where: { userId: user ? userId : null } })) {
    const heir = await heirOf(tx, calendar);
    if (settings().calendly.enabled && calendar.id === calendlyCalendarId())
      await flagCalendlyLeaver(tx, userId, heir);
    if (heir) await passCalendar(tx, calendar.id, heir.id);
    else {
      await closeCalendar(tx, calendar);
      if (!user?.staffRole) await forgetBusyCalendars(tx, calendar.id);
    }
  }
}

/**
 * Follows every change of somebody's staff role or access, in its transaction. What a leaver has
 * not handed over is made safe without a word to any client: see docs/scheduling.md.
 */
export async function staffChanged(tx: Tx, userId: string): Promise<void> {
  await discardLapsedInvitations(tx, userId);
  const user = await tx.user.findUnique({ where: { id: userId } });
  return user && isWorking(user) ? arrive(tx, user) : leave(tx, userId, user);
}

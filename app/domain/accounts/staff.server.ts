import { now } from "~/platform/clock";
import type { Calendar, Prisma, Tx, User } from "~/platform/db/client.server";
import { staffRolesWith } from "../access/permissions";
import { SYSTEM } from "../access/principal";
import { clearFlag, raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatInstant, fullName } from "../basics/format";
import { hasTime } from "../basics/interval";
import { settings } from "../settings/store.server";
import { discardLapsedInvitations } from "./void-invitations.server";

export const ACTIVE_STAFF = { staffRole: { not: null }, isDisabled: false } as const;
export const ACTIVE_OWNERS = { staffRole: "owner", isDisabled: false } as const;

/** Those who can hold a calendar and run a session. */
export const WORKING_STAFF = {
  staffRole: { in: staffRolesWith("sessions.run") },
  isDisabled: false,
};

export function isWorking({
  staffRole,
  isDisabled,
}: Pick<User, "staffRole" | "isDisabled">): boolean {
  return !isDisabled && WORKING_STAFF.staffRole.in.some((role) => role === staffRole);
}

/** The calendar that a site starts with. */
export const FIRST_CALENDAR_ID = "first";

export const NOBODY_BOOKABLE_KEY = "nobody-bookable";

export function calendlyCalendarId(): string {
  return settings().calendly.calendarId ?? FIRST_CALENDAR_ID;
}

/** With a leaver's id, names the flag that Calendly still books them. */
export const CALENDLY_LEAVER_PREFIX = "calendly-leaver:";

/** Names the flag on a booking or a timer whose member of staff has gone. */
export function leftBehindKey(sessionId: string): string {
  return `left-behind:${sessionId}`;
}

/** Makes somebody bookable. A new calendar starts with the weekly hours of the site's first. */
export async function openCalendar(tx: Tx, userId: string): Promise<string> {
  const first = await tx.calendar.findUniqueOrThrow({ where: { id: FIRST_CALENDAR_ID } });
  const { id } = await tx.calendar.upsert({
    where: { userId },
    create: { userId, weeklyHours: first.weeklyHours ?? [], timeZone: first.timeZone },
    update: { isBookable: true, suspendedAt: null },
  });
  await clearFlag(tx, NOBODY_BOOKABLE_KEY);
  return id;
}

/** On a site of one calendar, the owner who takes it over whole when its holder leaves. */
export async function heirOf(
  reader: Tx,
  calendar: Pick<Calendar, "id" | "userId">,
): Promise<User | null> {
  const { id, userId } = calendar;
  const bookable = await reader.calendar.findMany({
    where: { isBookable: true },
    select: { id: true },
  });
  if (id !== FIRST_CALENDAR_ID || bookable.length !== 1 || bookable[0]?.id !== id) return null;
  return reader.user.findFirst({
    where: { ...ACTIVE_OWNERS, id: { not: userId ?? undefined }, calendar: null },
    orderBy: { createdAt: "asc" },
  });
}

async function passCalendar(tx: Tx, id: string, userId: string): Promise<void> {
  await tx.calendar.update({ where: { id }, data: { userId } });
  await tx.consultingSession.updateMany({
    where: { calendarId: id, status: "scheduled" },
    data: { staffId: userId },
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

export function openTicketsOf(assigneeId: string): Prisma.TicketWhereInput {
  return { assigneeId, status: { in: ["open", "in_progress"] } };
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
  await tx.flag.deleteMany({ where: { key: { in: own.map(({ id }) => leftBehindKey(id)) } } });
}

async function leave(tx: Tx, userId: string, user: User | null): Promise<void> {
  await holdTimers(tx, userId);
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

import type { Calendar, Prisma, Tx, User } from "~/platform/db/client.server";
import { staffRolesWith } from "../access/permissions";
import { STAFF_ROLES } from "../access/roles";
import { clearFlag } from "../audit/flags.server";
import { settings } from "../settings/store.server";

/** The roles are named so that SQLite uses their index, and does not read every user. */
export const ALL_STAFF = { staffRole: { in: STAFF_ROLES } };
export const ACTIVE_STAFF = { ...ALL_STAFF, isDisabled: false };
export const ACTIVE_OWNERS = { staffRole: "owner", isDisabled: false } as const;

/** Those who can hold a calendar and run a session. */
export const WORKING_STAFF = {
  staffRole: { in: staffRolesWith("sessions.run") },
  isDisabled: false,
};

/** Everybody else. A plain negation would miss those with no role, since SQL cannot compare a null. */
export const NOT_WORKING = {
  OR: [{ staffRole: null }, { NOT: WORKING_STAFF }],
} satisfies Prisma.UserWhereInput;

export function isWorking({
  staffRole,
  isDisabled,
}: Pick<User, "staffRole" | "isDisabled">): boolean {
  return !isDisabled && WORKING_STAFF.staffRole.in.some((role) => role === staffRole);
}

/** The calendar that a site starts with. */
export const FIRST_CALENDAR_ID = "first";

export const NOBODY_BOOKABLE_KEY = "nobody-bookable";

export const NO_INTRO_HOST_KEY = "no-intro-host";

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
  if (settings().introCalls.calendarIds.includes(id)) await clearFlag(tx, NO_INTRO_HOST_KEY);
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

export function openTicketsOf(assigneeId: string): Prisma.TicketWhereInput {
  return { assigneeId, status: { in: ["open", "in_progress"] } };
}

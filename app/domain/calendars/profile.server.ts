/** Who takes bookings, in which zone and for which services. */
import { isDeepStrictEqual } from "node:util";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { NOBODY_BOOKABLE_KEY, openCalendar, WORKING_STAFF } from "../accounts/staff.server";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { fullName } from "../basics/format";
import { serviceIds } from "../catalog/store.server";
import {
  asOption,
  type CalendarOption,
  hasTeam,
  listCalendars,
  managedCalendar,
  managesCalendar,
  type StaffCalendar,
} from "./calendar.server";

export type Profile = Pick<StaffCalendar, "isBookable" | "timeZone" | "services">;

/** Whose calendar a page of settings is about. */
export interface CalendarChoice {
  id: string;
  zone: string;
  /** Null on a site of one. */
  name: string | null;
  /** Those that the actor can switch between. */
  options: CalendarOption[];
  oversees: boolean;
}

export async function calendarChoice(
  actor: Principal,
  calendarId: string | null,
): Promise<CalendarChoice> {
  const { id, zone, name } = await managedCalendar(db, actor, calendarId);
  const all = await listCalendars(db);
  return {
    id,
    zone,
    name: all.length > 1 ? name : null,
    options: all
      .filter((calendar) => calendar.isStaffed && managesCalendar(actor, calendar))
      .map(asOption),
    oversees: can(actor, "schedule.oversee"),
  };
}

/** Null where there is nothing to choose: on a site of one, while its calendar is unrestricted. */
export async function calendarProfile(
  actor: Principal,
  calendarId: string | null,
): Promise<Profile | null> {
  const { isBookable, timeZone, services, isStaffed } = await managedCalendar(
    db,
    actor,
    calendarId,
  );
  const isPlain = isBookable && !timeZone && services.length === 0;
  return !isStaffed || (isPlain && !(await hasTeam(db)))
    ? null
    : { isBookable, timeZone, services };
}

export function auditCalendar(
  tx: Tx,
  {
    calendar,
    ...change
  }: { actor: Principal; calendar: StaffCalendar; before: object; after: object },
): Promise<void> {
  const summary = `Changed the calendar of ${calendar.name}`;
  return recordAudit(tx, {
    ...change,
    action: "calendar.changed",
    summary,
    subjectId: calendar.id,
  });
}

export function saveProfile(
  actor: Principal,
  after: Profile,
  calendarId: string | null,
): Promise<void> {
  return transact(async (tx) => {
    const calendar = await managedCalendar(tx, actor, calendarId);
    const { id } = calendar;
    const { isBookable, timeZone, services } = after;
    if (!calendar.isStaffed) throw new DomainError(`${calendar.name} no longer takes sessions.`);
    if (services.some((service) => !serviceIds().includes(service))) {
      throw new DomainError("Choose services from the list.");
    }
    const others = { isBookable: true, id: { not: id } };
    if (calendar.isBookable && !isBookable && !(await tx.calendar.count({ where: others }))) {
      throw new DomainError("Somebody must take bookings. To pause them, add days off instead.", {
        field: "isBookable",
      });
    }

    await tx.calendar.update({
      where: { id },
      data: {
        isBookable,
        timeZone,
        services: { deleteMany: {}, create: services.map((service) => ({ service })) },
      },
    });
    if (isBookable) await clearFlag(tx, NOBODY_BOOKABLE_KEY);
    // All-day events fall elsewhere in another zone.
    if (timeZone !== calendar.timeZone) {
      await tx.busyCalendar.updateMany({ where: { calendarId: id }, data: { readAt: null } });
    }
    const before = {
      isBookable: calendar.isBookable,
      timeZone: calendar.timeZone,
      services: calendar.services,
    };
    if (!isDeepStrictEqual(before, after))
      await auditCalendar(tx, { actor, calendar, before, after });
  });
}

/** The owners who could be given a calendar. Only an owner is shown any. */
export async function staffWithoutCalendar(
  actor: Principal,
): Promise<{ id: string; name: string }[]> {
  authorize(actor, "calendar.manage");
  if (!can(actor, "schedule.oversee")) return [];
  const users = await db.user.findMany({
    where: { ...WORKING_STAFF, calendar: null },
    orderBy: { createdAt: "asc" },
  });
  return users.map((user) => ({ id: user.id, name: fullName(user) }));
}

/** Returns the calendar's id. */
export async function giveCalendar(actor: Principal, userId: string): Promise<string> {
  authorize(actor, "schedule.oversee");
  return transact(async (tx) => {
    const where = { id: userId, ...WORKING_STAFF };
    const user = found(
      await tx.user.findUnique({ where, include: { calendar: true } }),
      "member of staff",
    );
    if (user.calendar) return user.calendar.id;
    const id = await openCalendar(tx, userId);
    const summary = `Gave ${fullName(user)} a calendar`;
    await recordAudit(tx, { actor, action: "calendar.opened", summary, subjectId: id });
    return id;
  });
}

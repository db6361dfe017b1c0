import type { Calendar, Prisma, Tx, User } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { FIRST_CALENDAR_ID, isWorking, WORKING_STAFF } from "../accounts/staff.server";
import { callsToCome } from "../basics/calls-to-come";
import { DomainError, found } from "../basics/errors";
import { fullName } from "../basics/format";
import { mailAgency, type NewMail, queueMail } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import type { OpenHours } from "./opening-hours";

export interface StaffCalendar extends Omit<Calendar, "weeklyHours"> {
  name: string;
  weeklyHours: OpenHours[];
  /** `timeZone`, or else the business zone. */
  zone: string;
  /** Empty for all. */
  services: string[];
  /** Null on a site that has no owner yet, and once its holder has left. */
  holder: User | null;
  /** False once its holder has left. */
  isStaffed: boolean;
}

/** A calendar as a page offers it. */
export interface CalendarOption {
  value: string;
  label: string;
}

const include = { user: true, services: true };

/** Only on a site that has no owner yet is a calendar bookable without a holder. */
export const STAFFED: Prisma.CalendarWhereInput = {
  OR: [{ isBookable: true }, { user: WORKING_STAFF }],
};

function inUse(): Prisma.CalendarWhereInput {
  const introCalls = { some: callsToCome() };
  return { OR: [STAFFED, { sessions: { some: { status: "scheduled" } } }, { introCalls }] };
}

function fromRow({
  user,
  services,
  ...row
}: Prisma.CalendarGetPayload<{ include: typeof include }>): StaffCalendar {
  const { site } = settings();
  const holder = user && isWorking(user) ? user : null;
  const isStaffed = row.isBookable || holder !== null;
  const unnamed = row.isBookable ? site.name : "Former staff";
  return {
    ...row,
    name: user ? fullName(user) : unnamed,
    weeklyHours: row.weeklyHours as OpenHours[],
    zone: row.timeZone ?? site.timeZone,
    services: services.map(({ service }) => service),
    holder,
    isStaffed,
    // No client is sent to the meeting room of somebody who has left.
    meetingLink: isStaffed ? row.meetingLink : null,
  };
}

export async function readCalendar(reader: Tx, id: string): Promise<StaffCalendar> {
  return fromRow(found(await reader.calendar.findUnique({ where: { id }, include }), "calendar"));
}

/** Those that somebody holds or that still have bookings, oldest first. */
export async function listCalendars(reader: Tx): Promise<StaffCalendar[]> {
  const rows = await reader.calendar.findMany({ where: inUse(), include, orderBy: { id: "asc" } });
  const rank = ({ id }: Calendar): number => Number(id !== FIRST_CALENDAR_ID);
  return rows.sort((a, b) => rank(a) - rank(b)).map(fromRow);
}

export async function bookableCalendars(reader: Tx): Promise<StaffCalendar[]> {
  return (await listCalendars(reader)).filter(({ isBookable }) => isBookable);
}

/** Until it has, no page or mail says whose anything is. */
export async function hasTeam(reader: Tx): Promise<boolean> {
  return (await reader.calendar.count({ where: inUse() })) > 1;
}

export function offers({ isBookable, services }: StaffCalendar, service: string): boolean {
  return isBookable && (services.length === 0 || services.includes(service));
}

export function asOption({ id, name }: StaffCalendar): CalendarOption {
  return { value: id, label: name };
}

export function managesCalendar(actor: Principal, { userId }: Pick<Calendar, "userId">): boolean {
  return can(actor, "schedule.oversee") || (actor.kind === "staff" && actor.id === userId);
}

/** The calendar that the actor asks to manage. By default their own, or an owner's the oldest. */
export async function managedCalendar(
  reader: Tx,
  actor: Principal,
  id?: string | null,
): Promise<StaffCalendar> {
  authorize(actor, "calendar.manage");
  const staffed = (await listCalendars(reader)).filter(({ isStaffed }) => isStaffed);
  const usual = staffed.find(({ userId }) => userId !== null && userId === actor.id) ?? staffed[0];
  const calendar = !id && usual ? usual : await readCalendar(reader, id || FIRST_CALENDAR_ID);
  if (!managesCalendar(actor, calendar)) {
    throw new DomainError("Only an owner can manage somebody else's calendar.", {
      code: "forbidden",
    });
  }
  return calendar;
}

/** Who is told of a calendar's news. Null means the agency's address, as on a site of one. */
export async function listenerOf(reader: Tx, calendar: StaffCalendar): Promise<User | null> {
  return calendar.id !== FIRST_CALENDAR_ID || (await hasTeam(reader)) ? calendar.holder : null;
}

export async function mailCalendar(tx: Tx, calendarId: string, mail: NewMail): Promise<void> {
  const listener = await listenerOf(tx, await readCalendar(tx, calendarId));
  await (listener ? queueMail(tx, listener, mail) : mailAgency(tx, mail));
}

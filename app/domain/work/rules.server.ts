/** What every entry must satisfy, however it is made. These only read. */
import { now } from "~/platform/clock";
import type { Prisma, Tx, User } from "~/platform/db/client.server";
import { can, staffRolesWith } from "../access/permissions";
import type { Principal } from "../access/principal";
import { dateAt, MINUTES_IN_DAY } from "../basics/days";
import { DomainError, found } from "../basics/errors";
import { formatDate, formatHours } from "../basics/format";
import { idsOf } from "../catalog/services";
import { activeServices, serviceIds, serviceName } from "../catalog/store.server";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { timeZoneOf } from "../settings/store.server";
import { WORK } from "./accounted.server";

export function mayChangeWorkOf(actor: Principal, staffId: string | null): boolean {
  const ownId = actor.kind === "api-key" ? actor.staffId : actor.id;
  return can(actor, "work.oversee") || (can(actor, "work.log") && staffId === ownId);
}

export function assertMayChangeWorkOf(actor: Principal, staffId: string | null): void {
  if (mayChangeWorkOf(actor, staffId)) return;
  throw new DomainError("This is somebody else's time. Only they or an owner can change it.", {
    code: "forbidden",
  });
}

/** Who can log time today. */
export const ACTIVE_WORKERS = {
  staffRole: { in: staffRolesWith("work.log") },
  isDisabled: false,
};

/** Who does work now, and who has left but has work or a timer to put right. */
export const WORKERS = {
  OR: [
    { staffRole: { in: staffRolesWith("work.log") } },
    { deskTimers: { some: {} } },
    { work: { some: { status: "completed" } } },
  ],
} satisfies Prisma.UserWhereInput;

/** The actor, unless an owner names somebody else. */
export async function findWorker(
  reader: Tx,
  actor: Principal,
  staffId?: string | null,
): Promise<User> {
  const id = staffId ?? actor.id;
  assertMayChangeWorkOf(actor, id);
  return found(
    await reader.user.findUnique({ where: { id: id ?? "", ...WORKERS } }),
    "member of staff",
  );
}

/** East of the agency, a person's today is the agency's tomorrow. */
export function latestWorkDate(worker: Pick<User, "timeZone"> | null): string {
  const [own, agency] = [dateAt(now(), timeZoneOf(worker)), businessDate()];
  return own > agency ? own : agency;
}

export async function assertWorkDate(reader: Tx, worker: User | null, date: string): Promise<void> {
  if (date > latestWorkDate(worker)) {
    throw new DomainError(`${formatDate(date)} is in the future. Enter work once it is done.`, {
      field: "date",
    });
  }
  await assertPeriodOpen(reader, date, "date");
}

interface DayOfWork {
  staffId: string | null;
  isTest: boolean;
  date: string;
  minutes: number;
  /** The entry that these minutes replace. */
  exceptId?: string;
}

export async function assertDayHasRoom(reader: Tx, day: DayOfWork): Promise<void> {
  const { staffId, isTest, date, minutes, exceptId } = day;
  if (!staffId) return;
  const { _sum } = await reader.consultingSession.aggregate({
    where: { ...WORK, staffId, isTest, workedOn: date, id: { not: exceptId } },
    _sum: { usedMinutes: true },
  });
  const others = _sum.usedMinutes ?? 0;
  if (others + minutes <= MINUTES_IN_DAY) return;
  throw new DomainError(
    `A day has 24 hours. ${formatDate(date)} already holds ${formatHours(others)} of other work, so this would make ${formatHours(others + minutes)}.`,
    { field: "duration" },
  );
}

/** For terms that begin or change now. */
export function assertActiveService(service: string): void {
  if (idsOf(activeServices()).includes(service)) return;
  throw new DomainError("Choose a service from the list", { field: "service" });
}

/** An archived service takes work while the client has hours of it or a retainer for it. An entry may keep one. */
export async function assertService(
  reader: Tx,
  { clientId, service }: { clientId: string; service: string },
  kept?: string | null,
): Promise<void> {
  if (service === kept || idsOf(activeServices()).includes(service)) return;
  if (!serviceIds().includes(service)) assertActiveService(service);
  const unspent = { usedMinutes: { lt: reader.lot.fields.totalMinutes } };
  if (await reader.lot.count({ where: { clientId, service, voidedAt: null, ...unspent } })) return;
  if (
    await reader.retainer.count({ where: { clientId, service, isPending: false, endedAt: null } })
  )
    return;
  throw new DomainError(
    `Choose a service from the list. ${serviceName(service)} is archived, and this client has no hours of it left.`,
    { field: "service" },
  );
}

/** An entry may keep a project that has been archived since. */
export async function assertProject(
  reader: Tx,
  { clientId, projectId }: { clientId: string; projectId: string | null },
  keptId?: string | null,
): Promise<void> {
  if (!projectId) return;
  const project = await reader.project.findUnique({ where: { id: projectId, clientId } });
  if (!project) throw new DomainError("Choose one of this client's projects", { field: "project" });
  if (project.archivedAt && projectId !== keptId) {
    throw new DomainError(`The project ${project.name} is archived.`, { field: "project" });
  }
}

/** Work stays with a ticket only while both are the same client's. */
export async function ticketAt(
  reader: Tx,
  clientId: string,
  ticketId?: string | null,
): Promise<string | null> {
  if (!ticketId) return null;
  return (await reader.ticket.count({ where: { id: ticketId, clientId } })) ? ticketId : null;
}

/** Whose time, and which week. */
import { db } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import type { Principal } from "../../access/principal";
import { authorize, NOT_ALLOWED } from "../../access/scope";
import { weekStartOf } from "../../basics/days";
import { DomainError, found } from "../../basics/errors";
import { fullName } from "../../basics/format";
import { isGlobalTestMode } from "../../settings/store.server";
import { WORK } from "../../work/accounted.server";
import { daysFrom, WHOLE_TEAM } from "../../work/grid";
import { weekSpan } from "../../work/grid.server";
import { ACTIVE_WORKERS, mayChangeWorkOf, WORKERS } from "../../work/rules.server";

export interface SheetQuery {
  /** A member of staff's id, or `WHOLE_TEAM`. */
  staff: string | null;
  date: string;
}

export interface Timesheet {
  date: string;
  /** Null for the whole team. */
  staffId: string | null;
  /** Empty when there is nobody else to see. */
  staffOptions: { value: string; label: string }[];
  days: { date: string; minutes: number }[];
  canAdd: boolean;
  /** Whether new entries would be test work. */
  isTest: boolean;
}

function seesOthersTime(actor: Principal): boolean {
  return can(actor, "work.oversee") || can(actor, "reports.read");
}

async function staffOptions(
  actor: Principal,
  date: string,
  staffId: string | null,
): Promise<Timesheet["staffOptions"]> {
  if (!seesOthersTime(actor)) return [];
  const worked = await db.consultingSession.groupBy({
    by: "staffId",
    where: { workedOn: weekSpan(date) },
  });
  const timed = await db.deskTimer.groupBy({ by: "staffId" });
  const ids = [...worked, ...timed, { staffId }].flatMap((row) => row.staffId ?? []);
  const people = await db.user.findMany({
    where: { OR: [ACTIVE_WORKERS, { id: { in: ids } }] },
    orderBy: [{ firstName: "asc" }, { lastName: "asc" }],
  });

  const isAlone = people.every(({ id }) => id === actor.id) && worked.every((row) => row.staffId);
  if (isAlone && staffId) return [];
  return [
    { value: WHOLE_TEAM, label: "Whole Team" },
    ...people.map((person) => ({ value: person.id, label: fullName(person) })),
  ];
}

async function chosenStaff(actor: Principal, staff: string | null): Promise<string | null> {
  const wanted = staff ?? (can(actor, "work.log") ? actor.id : null) ?? WHOLE_TEAM;
  if (wanted === actor.id) return wanted;
  if (!seesOthersTime(actor)) throw new DomainError(NOT_ALLOWED, { code: "forbidden" });
  if (wanted === WHOLE_TEAM) return null;
  return found(await db.user.findUnique({ where: { id: wanted, ...WORKERS } }), "member of staff")
    .id;
}

export async function timesheetOf(
  actor: Principal,
  { staff, date }: SheetQuery,
): Promise<Timesheet> {
  authorize(actor, "sessions.read");
  const staffId = await chosenStaff(actor, staff);
  const sums = await db.consultingSession.groupBy({
    by: "workedOn",
    where: { ...WORK, staffId: staffId ?? undefined, workedOn: weekSpan(date) },
    _sum: { usedMinutes: true },
  });
  return {
    date,
    staffId,
    staffOptions: await staffOptions(actor, date, staffId),
    days: daysFrom(weekStartOf(date)).map((day) => ({
      date: day,
      minutes: sums.find(({ workedOn }) => workedOn === day)?._sum.usedMinutes ?? 0,
    })),
    isTest: isGlobalTestMode(),
    canAdd: mayChangeWorkOf(actor, staffId ?? actor.id),
  };
}

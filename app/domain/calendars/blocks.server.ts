import type { z } from "zod";
import { now } from "~/platform/clock";
import { type CalendarBlock, db, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { MINUTES_IN_DAY, spanOfDates, wallTime } from "../basics/days";
import { DomainError, found } from "../basics/errors";
import { formatInstant } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { idsOf } from "../catalog/services";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { listCalendars, managedCalendar, type StaffCalendar } from "./calendar.server";
import { blocksOf, bookedTimes } from "./free-time.server";
import { EVERYONE } from "./names";
import type { daysOffSchema, eventSchema } from "./schemas";

function describe({ title, startsAt }: CalendarBlock): string {
  return `"${title}" on ${formatInstant(startsAt, settings().site.timeZone, "date")}`;
}

/** The calendar that the actor means, or null for everyone's. */
async function targetOf(
  reader: Tx,
  actor: Principal,
  calendarId?: string | null,
): Promise<StaffCalendar | null> {
  if (calendarId !== EVERYONE) return managedCalendar(reader, actor, calendarId);
  authorize(actor, "schedule.oversee");
  return null;
}

/** Returns how many sessions are already booked in that time. They keep their place. */
function addBlock(
  actor: Principal,
  calendar: StaffCalendar | null,
  data: Pick<CalendarBlock, "kind" | "title" | "startsAt" | "endsAt">,
): Promise<number> {
  return transactOnce(actor, async (tx) => {
    const block = await tx.calendarBlock.create({ data: { ...data, calendarId: calendar?.id } });
    await recordAudit(tx, {
      actor,
      action: "calendar.blocked",
      summary: `Added ${describe(block)} to the calendar`,
      subjectId: block.id,
      after: data,
    });
    const calendars = calendar ? [calendar] : await listCalendars(tx);
    return (await bookedTimes(tx, idsOf(calendars), block)).length;
  });
}

export async function addDaysOff(
  actor: Principal,
  { firstDay, lastDay, title }: z.infer<typeof daysOffSchema>,
  calendarId?: string | null,
): Promise<number> {
  const calendar = await targetOf(db, actor, calendarId);
  if (lastDay && lastDay < firstDay) {
    throw new DomainError("Last day must not be before the first day", { field: "lastDay" });
  }
  const span = spanOfDates(
    firstDay,
    lastDay ?? firstDay,
    calendar?.zone ?? settings().site.timeZone,
  );
  if (span.endsAt <= now()) throw new DomainError("That day has passed", { field: "firstDay" });
  return addBlock(actor, calendar, {
    kind: "day_off",
    title: title ?? (calendar ? "Day off" : "Holiday"),
    ...span,
  });
}

/** An internal event or a blocked time, given by the clock of `timeZone`. */
export async function addEvent(
  actor: Principal,
  { kind, title, date, from, to, timeZone }: z.infer<typeof eventSchema> & { timeZone: string },
  calendarId?: string | null,
): Promise<number> {
  const calendar = await targetOf(db, actor, calendarId);
  const startsAt = wallTime(date, from, timeZone);
  const endsAt = wallTime(date, to || MINUTES_IN_DAY, timeZone);
  if (endsAt <= startsAt) throw new DomainError("End must be after the start", { field: "to" });
  return addBlock(actor, calendar, { kind, title, startsAt, endsAt });
}

export async function removeBlock(actor: Principal, id: string): Promise<void> {
  authorize(actor, "calendar.manage");
  return transact(async (tx) => {
    const block = found(await tx.calendarBlock.findUnique({ where: { id } }), "calendar entry");
    await targetOf(tx, actor, block.calendarId ?? EVERYONE);
    await tx.calendarBlock.delete({ where: { id } });
    await recordAudit(tx, {
      actor,
      action: "calendar.unblocked",
      summary: `Removed ${describe(block)} from the calendar`,
      subjectId: id,
      before: {
        kind: block.kind,
        title: block.title,
        startsAt: block.startsAt,
        endsAt: block.endsAt,
      },
    });
  });
}

export type TimeOff = Pick<CalendarBlock, "id" | "kind" | "title"> & {
  startsAt: string;
  endsAt: string;
  isForEveryone: boolean;
};

export async function upcomingTimeOff(
  actor: Principal,
  page: number,
  calendarId: string | null,
): Promise<Paged<TimeOff>> {
  const calendar = await managedCalendar(db, actor, calendarId);
  const where = {
    ...blocksOf([calendar.id]),
    kind: { not: "internal" as const },
    endsAt: { gt: now() },
  };
  return paginate(page, await db.calendarBlock.count({ where }), async (window) => {
    const orderBy = { startsAt: "asc" } as const;
    const blocks = await db.calendarBlock.findMany({ where, orderBy, ...window });
    return blocks.map(({ id, kind, title, startsAt, endsAt, ...block }) => ({
      id,
      kind,
      title,
      startsAt: startsAt.toISOString(),
      endsAt: endsAt.toISOString(),
      isForEveryone: block.calendarId === null,
    }));
  });
}

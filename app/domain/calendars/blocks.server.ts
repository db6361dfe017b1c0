import type { z } from "zod";
import { now } from "~/platform/clock";
import { type CalendarBlock, db, transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { FIRST_CALENDAR_ID } from "../accounts/staff.server";
import { recordAudit } from "../audit/record.server";
import { MINUTES_IN_DAY, spanOfDates, wallTime } from "../basics/days";
import { DomainError, found } from "../basics/errors";
import { formatInstant } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { bookedTimes } from "./free-time.server";
import type { daysOffSchema, eventSchema } from "./schemas";

function describe({ title, startsAt }: CalendarBlock): string {
  return `"${title}" on ${formatInstant(startsAt, settings().site.timeZone, "date")}`;
}

/** Returns how many sessions are already booked in that time. They keep their place. */
function addBlock(
  actor: Principal,
  data: Pick<CalendarBlock, "kind" | "title" | "startsAt" | "endsAt">,
): Promise<number> {
  return transactOnce(actor, async (tx) => {
    const block = await tx.calendarBlock.create({
      data: { ...data, calendarId: FIRST_CALENDAR_ID },
    });
    await recordAudit(tx, {
      actor,
      action: "calendar.blocked",
      summary: `Added ${describe(block)} to the calendar`,
      subjectId: block.id,
      after: data,
    });
    return (await bookedTimes(tx, block)).length;
  });
}

export async function addDaysOff(
  actor: Principal,
  { firstDay, lastDay, title }: z.infer<typeof daysOffSchema>,
): Promise<number> {
  authorize(actor, "calendar.manage");
  if (lastDay && lastDay < firstDay) {
    throw new DomainError("Last day must not be before the first day", { field: "lastDay" });
  }
  const span = spanOfDates(firstDay, lastDay ?? firstDay, settings().site.timeZone);
  if (span.endsAt <= now()) throw new DomainError("That day has passed", { field: "firstDay" });
  return addBlock(actor, { kind: "day_off", title: title ?? "Day off", ...span });
}

/** An internal event or a blocked time, given by the clock of `timeZone`. */
export async function addEvent(
  actor: Principal,
  { kind, title, date, from, to, timeZone }: z.infer<typeof eventSchema> & { timeZone: string },
): Promise<number> {
  authorize(actor, "calendar.manage");
  const startsAt = wallTime(date, from, timeZone);
  const endsAt = wallTime(date, to || MINUTES_IN_DAY, timeZone);
  if (endsAt <= startsAt) throw new DomainError("End must be after the start", { field: "to" });
  return addBlock(actor, { kind, title, startsAt, endsAt });
}

export async function removeBlock(actor: Principal, id: string): Promise<void> {
  authorize(actor, "calendar.manage");
  return transact(async (tx) => {
    const block = found(await tx.calendarBlock.findUnique({ where: { id } }), "calendar entry");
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
};

export async function upcomingTimeOff(actor: Principal, page: number): Promise<Paged<TimeOff>> {
  authorize(actor, "calendar.manage");
  const where = { kind: { not: "internal" as const }, endsAt: { gt: now() } };
  return paginate(page, await db.calendarBlock.count({ where }), async (window) => {
    const orderBy = { startsAt: "asc" } as const;
    const blocks = await db.calendarBlock.findMany({ where, orderBy, ...window });
    return blocks.map(({ id, kind, title, startsAt, endsAt }) => ({
      id,
      kind,
      title,
      startsAt: startsAt.toISOString(),
      endsAt: endsAt.toISOString(),
    }));
  });
}

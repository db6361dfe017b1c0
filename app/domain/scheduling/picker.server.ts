import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { addMonths, dateAt, daysOfMonth, monthOf, spanOfMonth } from "../basics/days";
import { type FreeSlotQuery, freeSlots, rangeOpenTo } from "../calendars/free-time.server";
import { canClientChange } from "../sessions/booking-rules";
import { settings } from "../settings/store.server";
import { type MonthQuery, type MonthView, neighbours, readMonthQuery } from "./month-view";

export interface Picker {
  timeZone: string;
  grid: MonthView;
  /** The free starts of the picked day, as ISO instants. */
  slots: string[];
  /** Those inside the cancellation notice, which a client could book but then not change. */
  firmSlots: string[];
  /** The next month, if it has free times and this one has few days left. */
  monthWithMore: string | null;
}

const FEW_DAYS = 5;

interface PickerQuery extends MonthQuery, Omit<FreeSlotQuery, "within" | "isAdmin"> {
  timeZone: string;
  actor: Principal;
}

function slotsOfMonth(query: PickerQuery, month: string): Promise<Date[]> {
  return freeSlots(db, {
    ...query,
    isAdmin: isAgency(query.actor),
    within: spanOfMonth(month, query.timeZone),
  });
}

async function firstFreeMonth(
  query: PickerQuery,
  { first, last }: { first: string; last: string },
): Promise<{ month: string; slots: Date[] }> {
  for (let month = first; month <= last; month = addMonths(month, 1)) {
    const slots = await slotsOfMonth(query, month);
    if (slots.length > 0) return { month, slots };
  }
  return { month: first, slots: [] };
}

function isFirm(startsAt: Date): boolean {
  const { cancellationNoticeHours } = settings().scheduling;
  return !canClientChange({ status: "scheduled", startsAt }, cancellationNoticeHours, now());
}

/** A month of free times by the days of the viewer's zone. It opens on the first that has any. */
export async function loadPicker(query: PickerQuery): Promise<Picker> {
  const { timeZone } = query;
  const open = rangeOpenTo(isAgency(query.actor));
  const first = monthOf(dateAt(open.startsAt, timeZone));
  const last = monthOf(dateAt(open.endsAt, timeZone));
  const asked = readMonthQuery(query);
  const { month, slots } =
    asked.month && asked.month >= first && asked.month <= last
      ? { month: asked.month, slots: await slotsOfMonth(query, asked.month) }
      : await firstFreeMonth(query, { first, last });

  const days = daysOfMonth(month, timeZone).map(({ date, startsAt, endsAt }) => ({
    date,
    slots: slots.filter((slot) => slot >= startsAt && slot < endsAt),
  }));
  const freeDays = days.filter((day) => day.slots.length > 0);
  const picked = freeDays.find((day) => day.date === asked.day) ?? freeDays[0];
  const { previous, next } = neighbours(month);
  const starts = picked?.slots ?? [];
  const hasMoreLater =
    freeDays.length < FEW_DAYS && next <= last && (await slotsOfMonth(query, next)).length > 0;
  return {
    timeZone,
    slots: starts.map((slot) => slot.toISOString()),
    firmSlots: starts.filter(isFirm).map((slot) => slot.toISOString()),
    monthWithMore: hasMoreLater ? next : null,
    grid: {
      month,
      previous: previous >= first ? previous : null,
      next: next <= last ? next : null,
      today: dateAt(now(), timeZone),
      picked: picked?.date ?? null,
      days: days.map((day) => ({ date: day.date, count: day.slots.length })),
    },
  };
}

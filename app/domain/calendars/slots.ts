import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/clock";
import { addDays, dateAt, wallTime, weekdayOf } from "../basics/days";
import { type Interval, intervalOf, mergeIntervals, overlaps } from "../basics/interval";
import type { Settings } from "../settings/defaults";
import type { OpenHours } from "./opening-hours";

export const SLOT_STEP_MINUTES = 15;

export interface SlotSearch {
  weeklyHours: OpenHours[];
  /** The zone in which the weekly hours are kept. */
  timeZone: string;
  /** Slots start within this. */
  range: Interval;
  minutes: number;
  /** Time that no slot may touch, with any buffer already added. */
  taken: Interval[];
}

export function openingsAround({
  weeklyHours,
  timeZone,
  range,
  minutes,
}: Omit<SlotSearch, "taken">): Interval[] {
  // A slot that starts before midnight may run into the next day's hours.
  const last = dateAt(intervalOf(range.endsAt, minutes).endsAt, timeZone);
  const openings: Interval[] = [];
  for (let date = dateAt(range.startsAt, timeZone); date <= last; date = addDays(date, 1)) {
    for (const { weekday, fromMinute, toMinute } of weeklyHours) {
      if (weekday !== weekdayOf(date)) continue;
      openings.push({
        startsAt: wallTime(date, fromMinute, timeZone),
        endsAt: wallTime(date, toMinute, timeZone),
      });
    }
  }
  return mergeIntervals(openings);
}

function* slotsIn(opening: Interval, minutes: number): Generator<Interval> {
  let slot = intervalOf(opening.startsAt, minutes);
  while (slot.endsAt <= opening.endsAt) {
    yield slot;
    slot = intervalOf(new Date(slot.startsAt.getTime() + SLOT_STEP_MINUTES * MINUTE_MS), minutes);
  }
}

/** The instants at which a session of this length can start, in order. */
export function findSlots(search: SlotSearch): Date[] {
  const { range, minutes } = search;
  const taken = mergeIntervals(search.taken);
  return openingsAround(search).flatMap((opening) => {
    const obstacles = taken.filter((interval) => overlaps(interval, opening));
    return [...slotsIn(opening, minutes)]
      .filter(({ startsAt }) => startsAt >= range.startsAt && startsAt < range.endsAt)
      .filter((slot) => !obstacles.some((obstacle) => overlaps(obstacle, slot)))
      .map((slot) => slot.startsAt);
  });
}

/** From the end of the minimum notice to the horizon. */
export function bookableRange(
  rules: Pick<Settings["scheduling"], "minimumNoticeHours" | "horizonDays">,
  at: Date,
): Interval {
  return {
    startsAt: new Date(at.getTime() + rules.minimumNoticeHours * HOUR_MS),
    endsAt: new Date(at.getTime() + rules.horizonDays * DAY_MS),
  };
}

/** How many of these slots could all be booked, each taking `minutes` with its buffer. */
export function countSeparateSlots(slots: Date[], minutes: number): number {
  let count = 0;
  let freeFrom = -Infinity;
  for (const slot of slots) {
    if (slot.getTime() < freeFrom) continue;
    count += 1;
    freeFrom = slot.getTime() + minutes * MINUTE_MS;
  }
  return count;
}

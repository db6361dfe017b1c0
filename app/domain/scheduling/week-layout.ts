/** Where things stand in a day's column. All is in minutes by the clock on the wall. */
import { MINUTE_MS } from "~/platform/clock";
import { minuteAt, MINUTES_IN_DAY } from "../basics/days";
import { clip, type Interval, minutesIn } from "../basics/interval";

export interface Band {
  from: number;
  to: number;
}

export interface Lanes {
  lane: number;
  /** How many lanes it covers, of the `laneCount` that it and its neighbours share. */
  laneSpan: number;
  laneCount: number;
}

/** Anything shorter could not show its title. */
const MIN_MINUTES = 20;
const USUAL_DAY: Band = { from: 9 * 60, to: 17 * 60 };

/** Asking the zone is slow, and is needed only on a day when its clocks change. */
function minuteOn(day: Interval, instant: Date, zone: string): number {
  if (minutesIn(day) !== MINUTES_IN_DAY) return minuteAt(instant, zone);
  return Math.floor((instant.getTime() - day.startsAt.getTime()) / MINUTE_MS);
}

/** The part of an interval that falls on a day. */
export function bandOf(interval: Interval, day: Interval, zone: string): Band {
  const part = clip(interval, day);
  const from = minuteOn(day, part.startsAt, zone);
  const to = part.endsAt < day.endsAt ? minuteOn(day, part.endsAt, zone) : MINUTES_IN_DAY;
  // When clocks go back, an end can read earlier than its start.
  return { from, to: to > from ? to : Math.min(MINUTES_IN_DAY, from + minutesIn(part)) };
}

/** Whole hours that hold every band, with a little room around them. */
export function axisFor(bands: Band[]): Band {
  const all = [USUAL_DAY, ...bands];
  const from = Math.min(...all.map((band) => band.from));
  const to = Math.max(...all.map((band) => band.to));
  return {
    from: Math.max(0, Math.floor((from - 1) / 60) * 60),
    to: Math.min(MINUTES_IN_DAY, Math.ceil((to + 1) / 60) * 60),
  };
}

function meets(first: Band, second: Band): boolean {
  return first.from < second.to && second.from < first.to;
}

function legible<Item extends Band>(item: Item): Item {
  const from = Math.min(item.from, MINUTES_IN_DAY - MIN_MINUTES);
  return { ...item, from, to: Math.max(item.to, from + MIN_MINUTES) };
}

/** Sets items that overlap side by side, each as wide as its neighbours allow. */
export function inLanes<Item extends Band>(items: Item[]): (Item & Lanes)[] {
  const clusters: (Item & { lane: number })[][] = [];
  for (const item of items.map(legible).sort((a, b) => a.from - b.from || b.to - a.to)) {
    const cluster = clusters.at(-1) ?? [];
    const occupied = cluster.filter((other) => meets(other, item)).map(({ lane }) => lane);
    let lane = 0;
    while (occupied.includes(lane)) lane += 1;
    if (occupied.length > 0) cluster.push({ ...item, lane });
    else clusters.push([{ ...item, lane }]);
  }

  return clusters.flatMap((cluster) => {
    const laneCount = Math.max(...cluster.map(({ lane }) => lane)) + 1;
    return cluster.map((item) => {
      const toTheRight = cluster.filter((other) => other.lane > item.lane && meets(other, item));
      const limit = Math.min(laneCount, ...toTheRight.map(({ lane }) => lane));
      return { ...item, laneCount, laneSpan: limit - item.lane };
    });
  });
}

import { MINUTE_MS } from "~/platform/clock";

/** The start belongs to it and the end does not, so two can touch without overlapping. */
export interface Interval {
  startsAt: Date;
  endsAt: Date;
}

export function intervalOf(startsAt: Date, minutes: number): Interval {
  return { startsAt, endsAt: new Date(startsAt.getTime() + minutes * MINUTE_MS) };
}

export function minutesIn({ startsAt, endsAt }: Interval): number {
  return Math.round((endsAt.getTime() - startsAt.getTime()) / MINUTE_MS);
}

export function overlaps(first: Interval, second: Interval): boolean {
  return (
    first.startsAt.getTime() < second.endsAt.getTime() &&
    second.startsAt.getTime() < first.endsAt.getTime()
  );
}

/** The same test as `overlaps`, as a query's condition. */
export function overlapping(range: Interval): { startsAt: { lt: Date }; endsAt: { gt: Date } } {
  return { startsAt: { lt: range.endsAt }, endsAt: { gt: range.startsAt } };
}

/** The part of an interval that lies within another, which it must overlap. */
export function clip({ startsAt, endsAt }: Interval, within: Interval): Interval {
  return {
    startsAt: startsAt > within.startsAt ? startsAt : within.startsAt,
    endsAt: endsAt < within.endsAt ? endsAt : within.endsAt,
  };
}

/** What is left of an interval, in order, once others are cut out of it. */
export function without(interval: Interval, cuts: Interval[]): Interval[] {
  const parts: Interval[] = [];
  let { startsAt } = interval;
  for (const cut of mergeIntervals(cuts.filter((other) => overlaps(other, interval)))) {
    parts.push({ startsAt, endsAt: cut.startsAt });
    startsAt = cut.endsAt;
  }
  return [...parts, { startsAt, endsAt: interval.endsAt }].filter(
    (part) => part.startsAt < part.endsAt,
  );
}

export function widen({ startsAt, endsAt }: Interval, minutes: number): Interval {
  return {
    startsAt: new Date(startsAt.getTime() - minutes * MINUTE_MS),
    endsAt: new Date(endsAt.getTime() + minutes * MINUTE_MS),
  };
}

/** In order of time, with those that touch or overlap joined. */
export function mergeIntervals(intervals: Interval[]): Interval[] {
  const sorted = [...intervals].sort((a, b) => a.startsAt.getTime() - b.startsAt.getTime());
  const merged: Interval[] = [];
  for (const { startsAt, endsAt } of sorted) {
    const last = merged.at(-1);
    if (!last || last.endsAt < startsAt) merged.push({ startsAt, endsAt });
    else if (last.endsAt < endsAt) last.endsAt = endsAt;
  }
  return merged;
}

/** Narrows a session to one that has been given a time. */
export function hasTime<Row extends { startsAt: Date | null; endsAt: Date | null }>(
  row: Row,
): row is Row & Interval {
  return row.startsAt !== null && row.endsAt !== null;
}

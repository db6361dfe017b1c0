/** Tells which instance of a series a date or time means, on the series' own clock. */
import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/clock";
import type { Start } from "./event.server";
import { type Stamp, startOfDay, UTC, wallIn } from "./stamps";

/** Exchange gives a day as the UTC time of its owner's midnight, up to 13 hours either side. */
function dayMeant({ wall, zone }: Stamp): number {
  return startOfDay(zone === UTC ? wall + 13 * HOUR_MS : wall);
}

function isLastMinuteOfADay({ wall }: Stamp): boolean {
  return new Date(wall).getUTCMinutes() % 15 === 14;
}

/** The start of the instance. A date means the series' usual time on that day. */
export function instanceWall(stamp: Stamp, series: Start): number {
  if (series.isDate) return dayMeant(stamp);
  if (stamp.isDate) return stamp.wall + series.wall - startOfDay(series.wall);
  return wallIn(series.zone, stamp);
}

/** The last start that a rule's UNTIL allows. */
export function lastWall(until: Stamp, series: Start): number {
  if (until.isDate) return until.wall + DAY_MS - 1;
  if (!series.isDate) return wallIn(series.zone, until);
  if (until.zone !== UTC || !isLastMinuteOfADay(until)) return dayMeant(until);
  return dayMeant({ ...until, wall: until.wall + MINUTE_MS }) - DAY_MS;
}

/** A date stands for that whole day's instances, and a time for the one that starts then. */
export function matcherOf(stamps: Stamp[], series: Start): (wall: number) => boolean {
  const days = new Set(stamps.filter(({ isDate }) => isDate).map(({ wall }) => wall));
  const walls = new Set(stamps.map((stamp) => instanceWall(stamp, series)));
  return (wall) => walls.has(wall) || days.has(startOfDay(wall));
}

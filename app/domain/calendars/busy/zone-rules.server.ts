/** A zone as the calendar's own VTIMEZONE describes it. */
import type { ZoneDefinition } from "./components";
import { allNamed, itemsOf, type Property, valueOf } from "./properties";
import { readRule, repeat } from "./rules.server";
import { readOffset, readStamp, type Zone } from "./stamps";

interface Change {
  at: number;
  before: number;
  after: number;
}

function changesOf(observance: Property[], until: number): Change[] {
  const start = readStamp(valueOf(observance, "DTSTART") ?? "19700101");
  const after = readOffset(valueOf(observance, "TZOFFSETTO") ?? "");
  if (!start || after === null) return [];
  const before = readOffset(valueOf(observance, "TZOFFSETFROM") ?? "") ?? after;

  const repeated = allNamed(observance, "RRULE").flatMap(({ value }) => {
    const rule = readRule(value);
    const to = rule.until ? Math.min(until, rule.until.wall + Math.max(0, before)) : until;
    const walls = repeat(rule, start, { from: 0, to });
    return Array.isArray(walls) ? walls : [];
  });
  const listed = allNamed(observance, "RDATE")
    .flatMap(({ value }) => itemsOf(value, ","))
    .flatMap((text) => readStamp(text)?.wall ?? []);
  return [start.wall, ...repeated, ...listed].map((wall) => ({ at: wall - before, before, after }));
}

/** Right from 1970 to the instant `until`. Null if the definition gives no offset. */
export function zoneByRules({ observances }: ZoneDefinition, until: number): Zone | null {
  const changes = observances
    .flatMap((observance) => changesOf(observance, until))
    .sort((a, b) => a.at - b.at);
  const [first] = changes;
  if (!first) return null;
  return (instant) => changes.findLast(({ at }) => at <= instant)?.after ?? first.before;
}

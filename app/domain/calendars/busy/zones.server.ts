import { createRequire } from "node:module";
import { IANAZone } from "luxon";
import { DAY_MS, MINUTE_MS } from "~/platform/clock";
import type { CalendarParts, ZoneDefinition } from "./components";
import { allNamed, parameterOf, valueOf } from "./properties";
import { readOffset, UTC, type Zone } from "./stamps";
import { zoneByRules } from "./zone-rules.server";

type WindowsZones = Record<string, { iana: string[] }>;

const WEEK_MS = 7 * DAY_MS;

const NORTH_AMERICAN: Record<string, string> = {
  e: "America/New_York",
  c: "America/Chicago",
  m: "America/Denver",
  p: "America/Los_Angeles",
};

/** Programs quote, escape and pad a zone's name differently in each place that they write it. */
function keyOf(name: string): string {
  return name
    .replace(/[\\"']/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** The same for "Pacific Standard Time" and "Pacific Daylight Time", and for (GMT…) and (UTC…). */
function windowsKey(key: string): string {
  return key
    .replace(/^\(gmt/, "(utc")
    .replace(/( standard| daylight| summer)? time$/, "")
    .replace(/[^\w+-]/g, "");
}

/** Windows' names for its zones, and the labels that Outlook shows for them. */
const WINDOWS_NAMES = new Map(
  Object.entries(createRequire(import.meta.url)("node-ical/windowsZones.json") as WindowsZones).map(
    ([name, { iana }]) => [windowsKey(keyOf(name)), iana[0]],
  ),
);

/** The runtime is slow to give an offset, so it is asked once for each week in which clocks stay. */
export function ianaZone(name: string | undefined): Zone | null {
  if (!name || !IANAZone.create(name).isValid) return null;
  const zone = IANAZone.create(name);
  const exactly: Zone = (instant) => zone.offset(instant) * MINUTE_MS;
  const weekly = new Map<number, number>();
  function asWeekStarts(week: number): number {
    const offset = weekly.get(week) ?? exactly(week * WEEK_MS);
    weekly.set(week, offset);
    return offset;
  }
  return (instant) => {
    const week = Math.floor(instant / WEEK_MS);
    return asWeekStarts(week) === asWeekStarts(week + 1) ? asWeekStarts(week) : exactly(instant);
  };
}

/** Some programs put a prefix before it, as in /mozilla.org/20070129_1/Europe/Berlin. */
function byIanaName(key: string): Zone | null {
  if (/(^|\/)(utc|gmt|z)$/.test(key)) return UTC;
  if (!key.includes("/")) return null;
  const parts = key.replaceAll(" ", "_").split("/");
  return ianaZone(parts.slice(-3).join("/")) ?? ianaZone(parts.slice(-2).join("/"));
}

/** Names that are only a hint, such as EST for a summer's day in New York. */
function byHint(key: string): Zone | null {
  if (/^([ecmp][sd]?t$|(eastern|central|mountain|pacific) time \(us)/.test(key))
    return ianaZone(NORTH_AMERICAN[key.charAt(0)]);
  if (/^[cew]es?t$/.test(key)) return ianaZone(key.replace("s", ""));
  const offset = readOffset(/^\(?(?:gmt|utc)? ?([+-][\d:.]+)/.exec(key)?.[1] ?? "");
  if (offset !== null) return () => offset;
  // The runtime would take other abbreviations too, but reads BST as Bangladesh.
  return /^[a-z]{3}$/.test(key) ? null : ianaZone(key);
}

/** The zones that the names in one file stand for. */
export class Zones {
  /** The names asked for in vain. */
  readonly unknown: string[] = [];
  private readonly found = new Map<string, Zone | null>();
  private readonly definitions = new Map<string, ZoneDefinition>();

  constructor(
    private readonly parts: CalendarParts,
    private readonly until: number,
  ) {
    for (const definition of parts.zones) {
      for (const { value } of allNamed(definition.properties, "TZID")) {
        this.definitions.set(keyOf(value), definition);
      }
    }
  }

  named(name: string | undefined): Zone | null {
    if (!name) return null;
    const key = keyOf(name);
    if (!this.found.has(key)) {
      this.found.set(key, this.find(key));
      if (!this.found.get(key)) this.unknown.push(name);
    }
    return this.found.get(key) ?? null;
  }

  /** A file's only zone, if no event names any: it can be there only for the floating times. */
  implied(): Zone | null {
    const [key, ...others] = this.definitions.keys();
    const isUsed = this.parts.events.some(({ properties }) =>
      properties.some((property) => parameterOf(property, "TZID")),
    );
    return others.length > 0 || isUsed ? null : this.named(key);
  }

  /** A known name comes before the file's rules, which may be out of date or cover one year. */
  private find(key: string): Zone | null {
    const definition = this.definitions.get(key);
    return (
      byIanaName(key) ??
      ianaZone(WINDOWS_NAMES.get(windowsKey(key))) ??
      ianaZone(definition && valueOf(definition.properties, "X-LIC-LOCATION")) ??
      (definition && zoneByRules(definition, this.until)) ??
      byHint(key)
    );
  }
}

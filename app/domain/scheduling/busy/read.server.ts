import { setImmediate as nextTurn } from "node:timers/promises";
import { IANAZone, type Zone } from "luxon";
import { SECOND_MS } from "~/platform/clock";
import { errorMessage } from "~/platform/log.server";
import { DomainError } from "../../errors";
import { type Interval, mergeIntervals } from "../interval";
import { type Property, splitCalendar } from "./components";
import { isFree, readEvent, replacedInstance, type Stamp, valueOf } from "./event";
import { instancesOf } from "./instances.server";
import { resolveZone } from "./zones.server";

const MAX_INSTANCES = 50_000;
const MAX_READING_MS = 60 * SECOND_MS;

export interface BusyReading {
  times: Interval[];
  /** What had to be assumed. */
  warning: string | null;
}

function named<Result>(properties: Property[], read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const title = valueOf(properties, "SUMMARY")?.slice(0, 60) || "Untitled";
    throw new DomainError(`The event "${title}" cannot be read: ${errorMessage(error)}.`);
  }
}

/** The instances that a series has had moved or cancelled, by its UID. */
function replacedBySeries(events: Property[][]): Map<string | undefined, Stamp[]> {
  const replaced = new Map<string | undefined, Stamp[]>();
  for (const properties of events) {
    const uid = valueOf(properties, "UID");
    const instance = named(properties, () => replacedInstance(properties));
    if (!uid || !instance) continue;
    if (!replaced.has(uid)) replaced.set(uid, []);
    replaced.get(uid)?.push(instance);
  }
  return replaced;
}

function assertWithinLimits(instanceCount: number, elapsedMs: number): void {
  if (instanceCount > MAX_INSTANCES) {
    throw new DomainError("The calendar has more than 50,000 events in the coming year.");
  }
  if (elapsedMs > MAX_READING_MS) {
    throw new DomainError("The calendar takes more than a minute to read.");
  }
}

/** The busy times of iCalendar text. All-day and floating events fall in `timeZone`. */
export async function readBusyTimes(
  text: string,
  { window, timeZone }: { window: Interval; timeZone: string },
): Promise<BusyReading> {
  const startedMs = performance.now();
  const { events, zones } = splitCalendar(text);
  const resolved = new Map<string, Zone | null>();
  function zoneFor(name: string | undefined): Zone {
    if (name && !resolved.has(name)) {
      resolved.set(name, resolveZone(name, zones, window.endsAt.getUTCFullYear()));
    }
    return (name && resolved.get(name)) || IANAZone.create(timeZone);
  }

  const replaced = replacedBySeries(events);
  const times: Interval[] = [];
  for (const properties of events.filter((event) => !isFree(event))) {
    const isSeries = valueOf(properties, "RECURRENCE-ID") === undefined;
    const gaps = (isSeries && replaced.get(valueOf(properties, "UID"))) || [];
    const read = (): Interval[] => instancesOf(readEvent(properties), gaps, { window, zoneFor });
    for (const time of named(properties, read)) times.push(time);
    assertWithinLimits(times.length, performance.now() - startedMs);
    // A large calendar must not keep requests waiting.
    await nextTurn();
  }

  const [unknown] = [...resolved].find(([, zone]) => !zone) ?? [];
  const warnings = [
    unknown &&
      `The time zone "${unknown.slice(0, 80)}" is not known, so its events were read in ${timeZone}.`,
    /;RANGE=THISANDFUTURE/i.test(text) &&
      "A change to an event and all that follow it was applied to only its first instance.",
  ];
  return { times: mergeIntervals(times), warning: warnings.filter(Boolean).join(" ") || null };
}

/** Repeats clock readings as if they were UTC. Whoever asks applies the zone. */
import { RRuleTemporal } from "rrule-temporal";
import { itemsOf } from "./properties";
import { readStamp, type Stamp } from "./stamps";

export interface Rule {
  /** Without UNTIL, whose meaning depends on the series' zone. */
  parts: string[];
  until: Stamp | null;
  /** Whether a part that makes no sense was left out. */
  isPartial: boolean;
}

export interface Span {
  from: number;
  to: number;
}

/** Enough to count days from 1970, and a fraction of a second's work. */
const MAX_STEPS = 30_000;

const SOUND_PART =
  /^((FREQ|WKST|RSCALE|SKIP)=[A-Z-]+|(COUNT|INTERVAL)=0*[1-9]\d*|BY(SECOND|MINUTE|HOUR|DAY|MONTHDAY|YEARDAY|WEEKNO|MONTH|SETPOS)=[\w,+-]+)$/;
/** What some programs write for a part that is not set, and their own additions. */
const UNSET_PART = /^(X-.*|\w+=|(COUNT|INTERVAL)=(0|-1))$/;

export function readRule(text: string): Rule {
  const items = itemsOf(text.toUpperCase().replace(/^RRULE:/, ""), ";");
  const given = items.filter((part) => !UNSET_PART.test(part));
  const untilPart = given.find((part) => part.startsWith("UNTIL="));
  const until = untilPart ? readStamp(untilPart.slice("UNTIL=".length)) : null;
  const parts = given.filter((part) => SOUND_PART.test(part));
  return { parts, until, isPartial: parts.length + (until ? 1 : 0) < given.length };
}

/** The readings within a span, both ends included, or why there are none to give. */
export function repeat(
  { parts }: Rule,
  start: Stamp,
  { from, to }: Span,
): number[] | "invalid" | "costly" {
  if (to < Math.max(from, start.wall)) return [];
  const kept = parts.filter((part) => !(start.isDate && /^BY(HOUR|MINUTE|SECOND)=/.test(part)));
  const first = new Date(start.wall).toISOString().replace(/[-:]|\.\d+/g, "");
  try {
    const rule = new RRuleTemporal({
      rruleString: `DTSTART:${first}\nRRULE:${kept.join(";")}`,
      maxIterations: MAX_STEPS,
      maxCandidateEvaluations: MAX_STEPS,
    });
    const found = rule.between(new Date(Math.max(from, start.wall)), new Date(to), true);
    return found.map(({ epochMilliseconds }) => epochMilliseconds);
  } catch (error) {
    return error instanceof Error && error.message.startsWith("Maximum") ? "costly" : "invalid";
  }
}

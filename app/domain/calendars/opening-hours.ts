/** One day's opening hours as people write them, often with no am or pm. */
import { MINUTES_IN_DAY, NOON } from "../basics/days";
import { formatClock, parseClock, type TypedClock } from "./clock";

/** A span of one day, in minutes after midnight in the calendar's zone. */
export type OpenHours = {
  /** 1 is Monday and 7 is Sunday. */
  weekday: number;
  fromMinute: number;
  toMinute: number;
};

export type Span = Omit<OpenHours, "weekday">;

/** Nobody who opens before this leaves off the "am". */
const EARLIEST_OPENING = 5 * 60;
/** From here on, a bare time is as likely an early morning as an evening. */
const EARLY_MORNING = 6 * 60;
const OFFICE_MORNING = 8 * 60;
/** A range that opens later than this on the clock face is hardly an evening's. */
const LATEST_EVENING = 8.5 * 60;

export function formatSpans(spans: Span[]): string {
  return spans
    .map(({ fromMinute, toMinute }) => `${formatClock(fromMinute)} - ${formatClock(toMinute)}`)
    .join(", ");
}

/** Each way to read a range, the morning's first. A bare end is the first such time after the start. */
function readingsOf(from: TypedClock, to: TypedClock): Span[] {
  const is24Hour = from.style === "24-hour" || to.style === "24-hour";
  const meanings = ({ minute, style }: TypedClock): number[] =>
    style === "bare" && !is24Hour ? [minute % NOON, (minute % NOON) + NOON] : [minute];
  const ends = meanings(to)
    .map((minute) => minute || MINUTES_IN_DAY)
    .sort((a, b) => a - b);
  const readings = meanings(from).flatMap((fromMinute) => {
    const toMinute = ends.find((end) => end > fromMinute);
    return toMinute ? { fromMinute, toMinute } : [];
  });

  if (is24Hour || from.style !== "bare") return readings;
  if (to.style === "bare") return readings.filter((span) => span.fromMinute >= EARLIEST_OPENING);
  // In "6-9pm" the "pm" covers both, and in "12-8am" the "am".
  return to.minute === 0 ? readings : readings.slice(-1);
}

/** Null for what is not a range of times. */
function parseRange(text: string): Span[] | null {
  const [from, to, ...extra] = text.split(/ ?(?:[-–—]|to) ?/i).map(parseClock);
  return from && to && extra.length === 0 ? readingsOf(from, to) : null;
}

interface Neighbours {
  previous: Span | undefined;
  /** The readings of the range that follows. */
  next: Span[];
}

/** Chooses as a reader of office hours would, or gives null where readers would differ. */
function likelier(morning: Span, evening: Span, { previous, next }: Neighbours): Span | null {
  const opens = morning.fromMinute;
  if (previous && opens < previous.toMinute) {
    return opens <= LATEST_EVENING && evening.fromMinute >= previous.toMinute ? evening : null;
  }
  if (opens >= OFFICE_MORNING) return morning;
  if (next.length > 0) {
    const leadsOn = next.every((span) => span.fromMinute >= evening.toMinute);
    if (!leadsOn) return opens >= EARLIEST_OPENING ? morning : null;
  }
  if (opens >= EARLY_MORNING) return morning.toMinute === NOON ? morning : null;
  return morning.toMinute === NOON ? null : evening;
}

/** In "09:00-12:00, 01:00-05:00", the zero hardly means the small hours. */
function mayMeanAfternoon(text: string, span: Span, { previous }: Neighbours): boolean {
  const goesBack = previous !== undefined && span.fromMinute < previous.fromMinute;
  return goesBack && span.fromMinute < EARLIEST_OPENING && /^0[1-9]/.test(text) && !/a/i.test(text);
}

function problemWith(readings: Span[] | null): string {
  if (readings && readings.length > 1) {
    const meanings = readings.map((span) => formatSpans([span])).join(" or ");
    return `could mean ${meanings}. Add am or pm`;
  }
  const problem = readings ? "ends before it starts" : "is not a range of times";
  return `${problem}. Write it like 9am-5pm or 9:00-17:00`;
}

/** Reads "9-12, 1-5", "9am-12pm and 13:00-18:00" or "closed". */
export function parseOpeningHours(text: string): { spans: Span[] } | { problem: string } {
  if (/^closed$/i.test(text)) return { spans: [] };
  const parts = text
    .split(/[,;&]| and /i)
    .map((part) => part.trim())
    .filter(Boolean);
  const ranges = parts.map(parseRange);

  const spans: Span[] = [];
  for (const [index, readings] of ranges.entries()) {
    const [first, second] = readings ?? [];
    const neighbours = { previous: spans.at(-1), next: ranges[index + 1] ?? [] };
    const span = first && second ? likelier(first, second, neighbours) : first;
    if (!span) return { problem: `"${parts[index]}" ${problemWith(readings)}` };
    if (mayMeanAfternoon(parts[index] ?? "", span, neighbours)) {
      return { problem: `"${parts[index]}" comes after later hours. Add am or pm` };
    }
    spans.push(span);
  }
  return { spans };
}

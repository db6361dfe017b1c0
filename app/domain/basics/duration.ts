/** Lengths of time as people write them, in a form or a spreadsheet. */
import { z } from "zod";
import { lineField } from "./fields";
import { parseNumber, readsEitherWay } from "./typed-number";

type Unit = "hours" | "minutes";

const CLOCK = /^(\d+):([0-5]\d)(?::([0-5]\d))?(?: ?h(?:ours?|rs?)?\.?)?$/i;
const HOURS_AND_MINUTES =
  /^(\d+) ?h(?:ours?|rs?)?\.?(?:,| and)? ?([0-5]?\d) ?(?:m(?:ins?|inutes?)?\.?)?$/i;
const WITH_UNIT = /^(.*?) ?(?:(h)(?:ours?|rs?)?|m(?:ins?|inutes?)?)\.?$/i;

export type Duration =
  /** May hold a fraction of a minute. */
  | { minutes: number }
  /** The number, such as "1.200", that could be thousands or a decimal. */
  | { doubtful: string };

function splitUnit(text: string, bareUnit: Unit): [number: string, unit: Unit] {
  const match = WITH_UNIT.exec(text);
  if (!match) return [text, bareUnit];
  const [, number = "", isHours] = match;
  return [number, isHours ? "hours" : "minutes"];
}

/** Reads "1:30", "1h 30m", "1.5 hours", "90 min", or a bare number of `bareUnit`. Else null. */
export function parseDuration(typed: string, bareUnit: Unit): Duration | null {
  const text = typed.trim().replace(/\s+/g, " ");
  const clock = CLOCK.exec(text) ?? HOURS_AND_MINUTES.exec(text);
  if (clock) {
    const [, hours, minutes, seconds = 0] = clock;
    return { minutes: Number(hours) * 60 + Number(minutes) + Number(seconds) / 60 };
  }

  const [number, unit] = splitUnit(text, bareUnit);
  if (readsEitherWay(number, unit)) return { doubtful: number };
  const amount = parseNumber(number);
  if (amount === null) return null;
  // Sets aside the noise of binary fractions: 4.1 hours is 246 minutes, not 245.99999999999997.
  return { minutes: Number((unit === "hours" ? amount * 60 : amount).toFixed(4)) };
}

/** Whole minutes, typed as a bare number or as any length that `parseDuration` reads. */
export function minutesField(
  label: string,
  { min, max }: { min: number; max: number },
): z.ZodType<number, z.ZodTypeDef, unknown> {
  const outOfRange = `${label} must be a whole number from ${min} to ${max}`;
  const unreadable = `${outOfRange}, or a length such as 1:30 or 1h 30m`;
  return lineField(label)
    .catch("")
    .transform((text) => {
      const duration = parseDuration(text, "minutes");
      return duration && "minutes" in duration ? duration.minutes : null;
    })
    .pipe(
      z.number({ message: unreadable }).int(unreadable).min(min, outOfRange).max(max, outOfRange),
    );
}

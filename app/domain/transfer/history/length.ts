import { MINUTES_IN_DAY } from "../../basics/days";
import { parseDuration } from "../../basics/duration";
import { shortened } from "../import/findings";

export type Length = { minutes: number } | { problem: string };

/** Two decimals of an hour, and a clock without seconds, each lose less than a minute. */
const MAX_DISAGREEMENT_MINUTES = 2;

function exactMinutes(text: string): Length {
  const duration = parseDuration(text.normalize("NFKC"), "hours");
  if (!duration) {
    return { problem: `The length "${shortened(text)}" cannot be read. Write it like 1.5 or 1:30` };
  }
  // No entry lasts thousands of hours, so "1.250" is a decimal.
  return "doubtful" in duration
    ? { minutes: Number(duration.doubtful.replace(",", ".")) * 60 }
    : duration;
}

/**
 * To the nearest minute. Clockify gives a length twice, and the two differ once a spreadsheet has
 * turned the first into a fraction of a day.
 */
export function readLength(duration: string, decimal: string): Length {
  const text = duration || decimal;
  if (!text) return { problem: "It has no length" };
  const length = exactMinutes(text);
  if ("problem" in length) return length;

  const check = duration && decimal ? exactMinutes(decimal) : length;
  if ("minutes" in check && Math.abs(check.minutes - length.minutes) > MAX_DISAGREEMENT_MINUTES) {
    return { problem: `Its two lengths differ: "${shortened(text)}" and "${shortened(decimal)}"` };
  }
  const minutes = Math.round(length.minutes);
  return minutes > MINUTES_IN_DAY
    ? { problem: `The length "${shortened(text)}" is more than 24 hours` }
    : { minutes };
}

/** Hours, minutes and dollars as they are found in spreadsheets. */
import { parseDuration } from "../../basics/duration";
import { MAX_CENTS } from "../../basics/fields";
import { formatHours, formatMoney } from "../../basics/format";
import { parseNumber, readsEitherWay } from "../../basics/typed-number";
import { MAX_LOT_MINUTES } from "../../ledger/fields";

/** A whole number of minutes or cents, with a note if anything was assumed; or why there is none. */
export type Reading = { amount: number; note?: string } | { problem: string };

const NEGATIVE = /^\(.*\d.*\)$|^\$?\s*[-−–].*\d|\d-$/;
const TIME_OF_DAY = /\d\s*[ap]m$/i;
/** A decimal that may have been meant as hours and minutes. */
const LIKE_A_CLOCK = /^(\d+)[.,](15|30|45)(?:\s*h\D*)?$/i;
const DOLLAR_SIGN = /^(?:US\s?\$|USD|\$)\s*|\s*(?:\$|USD)$/gi;

function ambiguity(cell: string, digits: string): Reading {
  const whole = digits.replace(/[.,]/, "");
  const fraction = Number(digits.replace(",", "."));
  return {
    problem: `${cell} could mean ${whole} or ${fraction}. Write ${whole}, or use two decimals`,
  };
}

/** Rounds half up, setting aside the noise of binary fractions. */
function rounded(exact: number, cell: string, format: (amount: number) => string): Reading {
  const clean = Number(exact.toFixed(4));
  const amount = Math.round(clean);
  return amount === clean
    ? { amount }
    : { amount, note: `${cell} is rounded to ${format(amount)}` };
}

function balance(minutes: number, cell: string): Reading {
  if (minutes > MAX_LOT_MINUTES)
    return { problem: `${cell} is more than the limit of 10,000 hours` };
  return rounded(minutes, cell, formatHours);
}

function notANumber(cell: string, text: string, examples: string): Reading {
  if (NEGATIVE.test(text)) return { problem: `${cell} is negative. Only credit can be imported` };
  return { problem: `${cell} cannot be read. Write it like ${examples}` };
}

function readLength(text: string, unit: "hours" | "minutes", cell: string): Reading {
  const duration = parseDuration(text, unit);
  if (duration) {
    return "doubtful" in duration
      ? ambiguity(cell, duration.doubtful)
      : balance(duration.minutes, cell);
  }
  if (TIME_OF_DAY.test(text)) {
    return { problem: `${cell} is a time of day. Format the column as a number or a duration` };
  }
  return notANumber(cell, text, unit === "hours" ? "1.5 or 1:30" : "90");
}

export function readMinutes(text: string): Reading {
  return readLength(text, "minutes", `Minutes "${text}"`);
}

/** For hours that a program wrote, whose 8.45 cannot have meant 8:45. */
export function readExactHours(text: string): Reading {
  return readLength(text, "hours", `Hours "${text}"`);
}

export function readHours(text: string): Reading {
  const reading = readExactHours(text);
  const clock = LIKE_A_CLOCK.exec(text);
  if ("problem" in reading || !clock) return reading;
  const note = `Hours "${text}" is read as a decimal, ${formatHours(reading.amount)}. For hours and minutes write ${clock[1]}:${clock[2]}`;
  return { ...reading, note };
}

export function readDollars(text: string): Reading {
  const cell = `Value "${text}"`;
  const digits = text.replace(DOLLAR_SIGN, "");
  if (/(?!\$)\p{Sc}|EUR|GBP|CHF|CAD|AUD/iu.test(digits)) {
    return { problem: `${cell} is not in US dollars. Convert it first` };
  }
  if (readsEitherWay(digits, "dollars")) return ambiguity(cell, digits);

  const dollars = parseNumber(digits);
  if (dollars === null) return notANumber(cell, text, "150 or $1,200.00");
  if (dollars > MAX_CENTS / 100) {
    return { problem: `${cell} is more than the limit of ${formatMoney(MAX_CENTS)}` };
  }
  return rounded(dollars * 100, cell, formatMoney);
}

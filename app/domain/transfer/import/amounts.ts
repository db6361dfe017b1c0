/** Hours, minutes and dollars as they are found in spreadsheets. */
import { MAX_CENTS } from "../../fields";
import { formatHours, formatMoney } from "../../format";
import { MAX_LOT_MINUTES } from "../../ledger/fields";

/** A whole number of minutes or cents, with a note if anything was assumed; or why there is none. */
export type Reading = { amount: number; note?: string } | { problem: string };

const DECIMAL_POINT = /^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?$/;
const DECIMAL_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?$/;
const EXPONENT = /^\d(?:[.,]\d+)?e[+-]?\d+$/i;
/** Thousands in one country, and three decimals in another. */
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const GROUP_SPACE = /(?<=\d)[\s'’](?=\d{3}(?!\d))/g;
const NEGATIVE = /^\(.*\d.*\)$|^\$?\s*[-−–].*\d|\d-$/;

const CLOCK = /^(\d+):([0-5]\d)(?::([0-5]\d))?$/;
const HOURS_AND_MINUTES = /^(\d+)\s*h(?:ours?|rs?)?\s*([0-5]?\d)\s*(?:m|mins?|minutes?)?$/i;
const HOURS_UNIT = /\s*h(?:ours?|rs?)?\.?$/i;
const MINUTES_UNIT = /\s*m(?:ins?|inutes?)?\.?$/i;
const DOLLAR_SIGN = /^(?:US\s?\$|USD|\$)\s*|\s*(?:\$|USD)$/gi;

function readNumber(text: string): number | null {
  const compact = text.replace(GROUP_SPACE, "");
  if (!/\d/.test(compact)) return null;
  if (EXPONENT.test(compact)) return Number(compact.replace(",", "."));
  if (DECIMAL_POINT.test(compact)) return Number(compact.replaceAll(",", ""));
  if (DECIMAL_COMMA.test(compact)) return Number(compact.replaceAll(".", "").replace(",", "."));
  return null;
}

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

export function readMinutes(text: string, heading = "Minutes"): Reading {
  const cell = `${heading} "${text}"`;
  const digits = text.replace(MINUTES_UNIT, "");
  if (EITHER_WAY.test(digits) && digits.includes(".")) return ambiguity(cell, digits);
  const minutes = readNumber(digits);
  return minutes === null ? notANumber(cell, text, "90") : balance(minutes, cell);
}

export function readHours(text: string): Reading {
  const cell = `Hours "${text}"`;
  const digits = text.replace(HOURS_UNIT, "");
  const clock = CLOCK.exec(digits) ?? HOURS_AND_MINUTES.exec(text);
  if (clock) {
    const [, hours, minutes, seconds = 0] = clock;
    return balance(Number(hours) * 60 + Number(minutes) + Number(seconds) / 60, cell);
  }
  if (/\d\s*[ap]m$/i.test(text)) {
    return { problem: `${cell} is a time of day. Format the column as a number or a duration` };
  }
  if (/^[\d.,\s]+m/i.test(text)) return readMinutes(text, "Hours");
  if (EITHER_WAY.test(digits)) return ambiguity(cell, digits);

  const hours = readNumber(digits);
  if (hours === null) return notANumber(cell, text, "1.5 or 1:30");
  const reading = balance(hours * 60, cell);
  if ("problem" in reading || !/^\d+[.,](?:15|30|45)$/.test(digits)) return reading;
  const asClock = digits.replace(/[.,]/, ":");
  const note = `${cell} is read as a decimal, ${formatHours(reading.amount)}. For hours and minutes write ${asClock}`;
  return { ...reading, note };
}

export function readDollars(text: string): Reading {
  const cell = `Value "${text}"`;
  const digits = text.replace(DOLLAR_SIGN, "");
  if (/(?!\$)\p{Sc}|EUR|GBP|CHF|CAD|AUD/iu.test(digits)) {
    return { problem: `${cell} is not in US dollars. Convert it first` };
  }
  // Dollars are written `1,200` and never with three decimals, so only `1.200` is in doubt.
  if (EITHER_WAY.test(digits) && digits.includes(".")) return ambiguity(cell, digits);

  const dollars = readNumber(digits);
  if (dollars === null) return notANumber(cell, text, "150 or $1,200.00");
  if (dollars > MAX_CENTS / 100) {
    return { problem: `${cell} is more than the limit of ${formatMoney(MAX_CENTS)}` };
  }
  return rounded(dollars * 100, cell, formatMoney);
}

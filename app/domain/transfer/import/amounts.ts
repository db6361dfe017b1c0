/** Hours, minutes and money as they are found in spreadsheets. */
import { amountNumber, centsInUnit, currencyName, decimalsOf } from "../../basics/currency";
import { parseDuration } from "../../basics/duration";
import { formatHours, formatMoney } from "../../basics/format";
import { MAX_CENTS } from "../../basics/stripe-amounts";
import { bothReadings, splitAmount } from "../../basics/typed-amount";
import { parseNumber, readsEitherWay } from "../../basics/typed-number";
import { MAX_LOT_MINUTES } from "../../ledger/fields";

/** A whole number of minutes or cents, with a note if anything was assumed; or why there is none. */
export type Reading = { amount: number; note?: string } | { problem: string };

const NEGATIVE = /^\(.*\d.*\)$|^\$?\s*[-−–].*\d|\d-$/;
const TIME_OF_DAY = /\d\s*[ap]m$/i;
/** A decimal that may have been meant as hours and minutes. */
const LIKE_A_CLOCK = /^(\d+)[.,](15|30|45)(?:\s*h\D*)?$/i;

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

function negative(cell: string): Reading {
  return { problem: `${cell} is negative. Only credit can be imported` };
}

function notANumber(cell: string, text: string, examples: string): Reading {
  if (NEGATIVE.test(text)) return negative(cell);
  return { problem: `${cell} cannot be read. Write it like ${examples}` };
}

function readLength(text: string, unit: "hours" | "minutes", cell: string): Reading {
  const duration = parseDuration(text, unit);
  if (duration) {
    return "doubtful" in duration
      ? { problem: `${cell} ${bothReadings(duration.doubtful)}` }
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

export function readValue(text: string): Reading {
  const cell = `Value "${text}"`;
  const amount = splitAmount(text);
  if (amount?.isForeign)
    return { problem: `${cell} is not in ${currencyName()}. Convert it first` };
  if (amount?.isNegative) return negative(cell);
  if (amount && readsEitherWay(amount.digits, "money")) {
    return { problem: `${cell} ${bothReadings(amount.digits, decimalsOf() > 0)}` };
  }

  const units = amount && parseNumber(amount.digits);
  if (units === null) return notANumber(cell, text, `150 or ${formatMoney(1200 * centsInUnit())}`);
  if (units > amountNumber(MAX_CENTS)) {
    return { problem: `${cell} is more than the limit of ${formatMoney(MAX_CENTS)}` };
  }
  return rounded(units * centsInUnit(), cell, formatMoney);
}

/** Amounts of the site's currency as people and spreadsheets write them, in any country. */
import { centsInUnit, currencyCode, currencyName, currencyPrefix, decimalsOf } from "./currency";
import { CURRENCIES } from "./currency-list";
import { formatMoney } from "./format";
import { siteCurrency } from "./formats";
import { MAX_CENTS } from "./stripe-amounts";
import { parseNumber, readsEitherWay } from "./typed-number";

/** An amount without its signs. Whether the digits are a number is for the caller to find. */
export interface TypedAmount {
  digits: string;
  isNegative: boolean;
  /** Whether it names a currency other than the site's. */
  isForeign: boolean;
}

const LONGEST = 100;
const FULL_WIDTH = /[\uff01-\uff5e\uffe0-\uffe6]/g;
const MINUS = /[\p{Pd}\u2212]/gu;
/** What stands before the digits, the digits, and what follows them. */
const PARTS = /^(\D*?)((?:(?<!\p{L})[.,])?\d(?:.*\d)?[.,]?)(\D*)$/u;
const OTHER_MARKS: Record<string, string[]> = {
  usd: ["US$"],
  aud: ["AU$"],
  cad: ["C$"],
  chf: ["Fr"],
  cny: ["元", "RMB"],
  eur: ["euro"],
  inr: ["Rs"],
  jpy: ["円", "JP¥", "yen"],
  krw: ["원"],
  sgd: ["S$"],
};

function plain(mark: string): string {
  return mark.replace(/[\s.]/g, "").toUpperCase();
}

const marksByCurrency = new Map<string, string[]>();

function ownMarks(): string[] {
  const currency = siteCurrency();
  const known = marksByCurrency.get(currency);
  if (known) return known;
  // As it is written at home: "$" in Canada, "kr" in Sweden.
  const local = new Intl.NumberFormat("en-US", {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
  });
  const symbol = local.formatToParts(1).find(({ type }) => type === "currency")?.value ?? "";
  const marks = [currencyCode(), currencyPrefix(), symbol, ...(OTHER_MARKS[currency] ?? [])];
  marksByCurrency.set(currency, marks.map(plain));
  return marks.map(plain);
}

function isCurrencyMark(mark: string): boolean {
  return /\p{Sc}|^(?:KR|ZŁ|KČ|円|元|원)$/u.test(mark) || CURRENCIES.includes(mark.toLowerCase());
}

/** "-€90" and "(90 EUR)" are both 90, negative. Null if anything else stands by the digits. */
export function splitAmount(typed: string): TypedAmount | null {
  if (typed.length > LONGEST) return null;
  const text = typed
    .replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"))
    .replace(MINUS, "-")
    // "90,-" is a whole amount, and not a negative one.
    .replace(/(?<=\d)[.,]--?(?!\d)/, "")
    .trim();
  const inBrackets = /^\((.*)\)$/.exec(text)?.[1];
  const [, before = "", digits, after = ""] = PARTS.exec(inBrackets ?? text) ?? [];
  const minuses = `${before}${after}`.split("-").length - 1 + (inBrackets ? 1 : 0);
  if (!digits || minuses > 1) return null;

  const marks = [before, after].map((side) => plain(side.replace("-", ""))).filter(Boolean);
  const others = marks.filter((mark) => !ownMarks().includes(mark));
  if (!others.every(isCurrencyMark)) return null;
  return { digits, isNegative: minuses === 1, isForeign: others.length > 0 };
}

/** "could mean 1200 or 1.2. Write 1200, or use two decimals" */
export function bothReadings(digits: string, hasDecimals = true): string {
  const whole = digits.replace(/[.,]/, "");
  const fraction = Number(digits.replace(",", "."));
  return `could mean ${whole} or ${fraction}. Write ${whole}${hasDecimals ? ", or use two decimals" : ""}`;
}

/** Cents from a form's field, or what is wrong, in words that follow the field's label. */
export function readCents(typed: string, signed: boolean): { cents: number } | { problem: string } {
  const decimals = decimalsOf();
  const example = decimals ? "150 or 1,200.50" : "150 or 15,000";
  const unreadable = { problem: `must be an amount such as ${example}` };
  const amount = splitAmount(typed);
  if (!amount || /e/i.test(amount.digits)) return unreadable;
  if (amount.isForeign) return { problem: `must be in ${currencyName()}. Convert it first` };
  if (amount.isNegative && !signed) return unreadable;

  // In dollars a comma before three digits always groups them, even after a zero.
  const isGrouped = siteCurrency() === "usd" && /^\d{1,3}(,\d{3})+(\.|$)/.test(amount.digits);
  const digits = isGrouped ? amount.digits.replaceAll(",", "") : amount.digits;
  if (readsEitherWay(digits, "money")) return { problem: bothReadings(digits, decimals > 0) };
  const units = parseNumber(digits);
  if (units === null) return unreadable;

  const cents = Math.round(units * centsInUnit());
  if (cents > MAX_CENTS) {
    const limit = formatMoney(amount.isNegative ? -MAX_CENTS : MAX_CENTS);
    return { problem: `must be at ${amount.isNegative ? "least" : "most"} ${limit}` };
  }
  if (cents / centsInUnit() !== units) {
    const rule = decimals ? "can have at most two decimals" : `must be whole ${currencyName()}`;
    return { problem: rule };
  }
  return { cents: amount.isNegative && cents > 0 ? -cents : cents };
}

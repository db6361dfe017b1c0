/** Stripe's ways with currencies, kept apart from the app's table so that one checks the other. */
import { ValidationError } from "./errors";

const ZERO_DECIMAL = "bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf".split(" ");
/** Counted in hundredths, of which only whole hundreds can be charged. */
const WHOLE_HUNDREDS = ["isk", "ugx"];
const MINIMUMS: Record<string, number> = { gbp: 30, dkk: 250, nok: 300, sek: 300 };
const MAXIMUM = 99_999_999;

export function money(amount: number, currency: string): string {
  const hasDecimals = ![...ZERO_DECIMAL, ...WHOLE_HUNDREDS].includes(currency);
  const minimumFractionDigits = hasDecimals ? 2 : 0;
  const format = new Intl.NumberFormat("en-US", {
    style: "currency",
    currency,
    minimumFractionDigits,
  });
  return format.format(ZERO_DECIMAL.includes(currency) ? amount : amount / 100);
}

export function checkDivisible(amount: number, currency: string): void {
  if (WHOLE_HUNDREDS.includes(currency) && amount % 100 !== 0) {
    throw new ValidationError(`An amount in ${currency} must be divisible by 100.`, {
      param: "amount",
    });
  }
}

export function checkTotal(total: number, currency: string): void {
  const minimum = MINIMUMS[currency] ?? 50;
  checkDivisible(total, currency);
  if (total > 0 && total < minimum) {
    throw new ValidationError(`The total must be at least ${money(minimum, currency)}.`, {
      code: "amount_too_small",
    });
  }
  if (total > MAXIMUM) {
    throw new ValidationError(`The total must be at most ${money(MAXIMUM, currency)}.`, {
      code: "amount_too_large",
    });
  }
}

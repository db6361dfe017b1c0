/** Amounts are whole numbers of a currency's smallest unit. That is called cents, in yen too. */
import { siteCurrency } from "./formats";

// Not taken from Intl, whose answers differ between runtimes and from Stripe's.
const NO_DECIMALS = new Set(
  "bif clp djf gnf isk jpy kmf krw mga pyg rwf ugx vnd vuv xaf xof xpf".split(" "),
);

const SYMBOLS: Record<string, string> = {
  usd: "$",
  eur: "€",
  gbp: "£",
  jpy: "¥",
  aud: "A$",
  brl: "R$",
  cad: "CA$",
  cny: "CN¥",
  hkd: "HK$",
  inr: "₹",
  mxn: "MX$",
  nzd: "NZ$",
  twd: "NT$",
};

export function decimalsOf(currency = siteCurrency()): 0 | 2 {
  return NO_DECIMALS.has(currency) ? 0 : 2;
}

/** 100 for the dollar, and 1 for the yen. */
export function centsInUnit(currency = siteCurrency()): number {
  return 10 ** decimalsOf(currency);
}

/** "USD" */
export function currencyCode(currency = siteCurrency()): string {
  return currency.toUpperCase();
}

/** What stands before the digits: "$", or "CHF" and a space that does not break. */
export function currencyPrefix(currency = siteCurrency()): string {
  return SYMBOLS[currency] ?? `${currencyCode(currency)}\u00a0`;
}

/** For a label such as "Price ($)". */
export function currencySign(): string {
  return currencyPrefix().trim();
}

function lookUpName(currency: string): string {
  const format = new Intl.NumberFormat("en-US", {
    style: "currency",
    currency,
    currencyDisplay: "name",
  });
  const name = format.formatToParts(2).find(({ type }) => type === "currency");
  return name?.value ?? currencyCode(currency);
}

/** A format that names currencies is slow to make, and holds much memory until it is collected. */
const names = new Map<string, string>();

/** "US dollars", "euros" */
export function currencyName(currency = siteCurrency()): string {
  const name = names.get(currency) ?? lookUpName(currency);
  names.set(currency, name);
  return name;
}

/** 120050 → 1200.5, a bare number that a spreadsheet can add up. */
export function amountNumber(cents: number, currency = siteCurrency()): number {
  return cents / centsInUnit(currency);
}

/** 120050 → "1200.50", for an input or for a program to read. */
export function amountText(cents: number): string {
  return amountNumber(cents).toFixed(decimalsOf());
}

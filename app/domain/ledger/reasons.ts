import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { currencyCode } from "../basics/currency";

const DIGITS = String.raw`\d(?:[\d,.]*\d)?`;

/** "$75.00", "CA$75.00", "CHF 75.00" and "75 €". An entry may be older than the site's currency. */
function amountPattern(): RegExp {
  const sign = String.raw`(?:\b[A-Z]{1,2})?\p{Sc}|\b[A-Z]{3}(?=\u00a0)|\b${currencyCode()}`;
  const signFirst = String.raw`(?:${sign})\s?${DIGITS}`;
  const signLast = String.raw`(?<![\d,.])${DIGITS}\s?(?:\p{Sc}|${currencyCode()}\b)(?!\s?\d)`;
  return new RegExp(`(?: (?:of|for|at))? ?(?:${signFirst}|${signLast})`, "gu");
}

/** Entries never change, so for a role without prices "Refunded $75.00" is read as "Refunded". */
export function reasonFor(actor: Principal, reason: string): string {
  return can(actor, "orders.read") ? reason : reason.replace(amountPattern(), "").trim();
}

/** Numbers as people and spreadsheets write them, in any country. */

/** India groups by two above the thousands: 1,23,456. */
const DECIMAL_POINT = /^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;
const DECIMAL_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?$/;
const EXPONENT = /^\d(?:[.,]\d+)?e[+-]?\d+$/i;
const GROUP_SPACE = /(?<=\d)[\s'’](?=\d{3}(?!\d))/g;

/** "1,200.5", "1.200,5" or "1 200,5" → 1200.5. Null for anything else, negatives included. */
export function parseNumber(text: string): number | null {
  const compact = text.replace(GROUP_SPACE, "");
  if (!/\d/.test(compact)) return null;
  if (EXPONENT.test(compact)) return Number(compact.replace(",", "."));
  if (DECIMAL_POINT.test(compact)) return Number(compact.replaceAll(",", ""));
  if (DECIMAL_COMMA.test(compact)) return Number(compact.replaceAll(".", "").replace(",", "."));
  return null;
}

/**
 * "1.200" is thousands in one country, and three decimals in another. So is "1,200", but only of
 * a unit that people do write with three decimals.
 */
export function readsEitherWay(text: string, unit: "hours" | "minutes" | "money"): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(text) && (unit === "hours" || text.includes("."));
}

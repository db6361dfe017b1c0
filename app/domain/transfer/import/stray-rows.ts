/** Rows that are not clients, and rows whose cells have slipped out of their columns. */
import { currencyCode } from "../../basics/currency";
import { splitAmount } from "../../basics/typed-amount";
import { columnFor } from "./headings";
import type { Meanings } from "./layout";

/** The whole cell, so that a company called Total Fitness is not one. */
const TOTAL =
  /^(?:(?:grand |sub-? ?)?totals?|sum)(?: (?:of )?(?:hours|minutes|value|amount|balances?|clients|customers|contacts|rows|records|remaining|left))*(?: for .+|:.*|[\s\d(),.]*)$/i;
const COMMENT = /^#(?:[\s#]|$)/;
const FOOTNOTE = /^(?:#[a-z]+ |page \d|(?:generated|exported|printed)\b.* |(?:source|notes?):)/i;
const DATE_STAMP = /\b20\d\d,? \d\d?:\d\d|\b20\d\d-\d\d-\d\d\b|\d(?:,|[/.]\d\d?[/.]) ?20\d\d\b/;
/** What stands under a heading to explain or underline it. */
const UNIT_OR_RULE = /^(?:[^\p{L}\p{N}]{1,100}|[([]?(?:h|hrs|hours|hh?:mm|min)[)\]]?)$/iu;
/** A line inside a cell that looks like a row of its own. */
const ADDRESSED_LINE = /[\r\n].*@/;
const MAX_LABEL_LENGTH = 300;
const NAME_COLUMNS: Meanings = ["firstName", "lastName", "name"];

function isUnitOrRule(cell: string): boolean {
  return (
    UNIT_OR_RULE.test(cell) || cell.replace(/^[([]|[)\]]$/g, "").toUpperCase() === currencyCode()
  );
}

function namesSomeone(cells: string[], meanings: Meanings): boolean {
  const labelIndex = cells.findIndex(Boolean);
  return cells.some(
    (cell, index) =>
      index !== labelIndex && NAME_COLUMNS.includes(meanings[index] ?? null) && /\p{L}/u.test(cell),
  );
}

/** A total, a comment or a report's footer. */
export function isAside(cells: string[], meanings: Meanings = []): boolean {
  const filled = cells.filter(Boolean);
  const label = filled[0]?.slice(0, MAX_LABEL_LENGTH) ?? "";
  const isAlone = filled.length === 1;
  if (isAlone && FOOTNOTE.test(label)) return true;
  if (filled.some((cell) => cell.includes("@"))) return false;
  if (isAlone && DATE_STAMP.test(label)) return true;
  if (filled.every(isUnitOrRule)) return true;
  return COMMENT.test(label) || (TOTAL.test(label) && !namesSomeone(cells, meanings));
}

/** An aside, or the header again, as at the top of each printed page. */
export function isNotAClient(cells: string[], meanings: Meanings): boolean {
  return columnFor(cells[meanings.indexOf("email")] ?? "") === "email" || isAside(cells, meanings);
}

/** An unquoted `1,5` or `$1,200.00` that has been read as two cells. */
function hasSplitNumber(cells: string[], meanings: Meanings): boolean {
  return meanings.some((column, index) => {
    const pair = `${cells[index]},${cells[index + 1]}`;
    if (column === "hours") return /^\d+,\d{1,2}$/.test(pair);
    return column === "value" && /^\d+,\d{2,3}(?:\.\d+)?$/.test(splitAmount(pair)?.digits ?? "");
  });
}

/** Why a CSV row's cells cannot be trusted to be in their columns. `meanings` is the header's width. */
export function slipIn(
  cells: string[],
  meanings: Meanings,
  delimiter: string,
  rowLine = ADDRESSED_LINE,
): string | undefined {
  const width = meanings.length;
  const holdsRows = (cell: string): boolean =>
    rowLine.test(cell) && cell.split(delimiter, width + 1).length > width;
  if (cells.some(holdsRows)) return 'A stray quotation mark (") joins the rows below to this one';

  const excess = cells.slice(width);
  if (excess.length === 0) return undefined;
  if (!excess.some(Boolean) && !(delimiter === "," && hasSplitNumber(cells, meanings))) return;
  return `It has ${cells.length} cells, but the header has ${width}. Put quotation marks around a value that holds "${delimiter}"`;
}

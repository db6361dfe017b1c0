/** Where a file's table is, and what its columns mean: guessed first, then the admin's to change. */
import { BALANCE_COLUMNS, COLUMN_LABELS, type ColumnName } from "./columns";
import type { DateOrder } from "./dates";
import { columnFor, plainWord, STREET } from "./headings";

export interface CsvRecord {
  /** As a spreadsheet numbers it, counting titles and empty rows. */
  row: number;
  cells: string[];
}

/** By position. Null for a column that is not imported. */
export type Meanings = (ColumnName | null)[];

export interface Layout {
  /** Null if the table has no headings. */
  headerRow: number | null;
  meanings: Meanings;
  dateOrder: DateOrder | null;
}

export function isAddress(cell: string): boolean {
  return /^[^\s@,;|]+@[^\s@,;|]+$/.test(cell);
}

/** Whether the table gives balances. One that does not is a list of contacts. */
export function hasBalances(meanings: Meanings): boolean {
  return meanings.includes("hours") || meanings.includes("minutes");
}

const PLACE = /^(?:city|town|state|province|zip|zipcode|postcode|postalcode|country)$/;

/** A plain address is the billing address unless there is one so named. A city alone is none. */
function withPlainAddress(headings: string[], known: Meanings): Meanings {
  const words = headings.map(plainWord);
  if (known.includes("billingAddress") || !words.some((word) => STREET.test(word))) return known;
  return words.map((word, index) =>
    STREET.test(word) || PLACE.test(word) ? "billingAddress" : (known[index] ?? null),
  );
}

function meaningsOf(headings: string[]): Meanings {
  const known = withPlainAddress(headings, headings.map(columnFor));
  return known.map((column, index) => {
    // Beside a first name, Xero's ContactName is whoever is billed.
    const isCustomer = column === "name" && plainWord(headings[index] ?? "") === "contactname";
    if (isCustomer && known.includes("firstName")) return "customer";
    // In a list of contacts, an amount or an expiry is about something else.
    return (column === "value" || column === "expiresOn") && !hasBalances(known) ? null : column;
  });
}

/** How many of its columns a row names, if Email is among them. */
export function headerScore({ cells }: CsvRecord): number {
  const known = cells.map(columnFor).filter(Boolean);
  return known.includes("email") ? known.length : 0;
}

/** With no heading for the addresses, the table is taken to start at the first of them. */
function layoutAroundAddresses(records: CsvRecord[]): Layout {
  const start = records.findIndex(({ cells }) => cells.some(isAddress));
  const header = start === -1 ? records[0] : records.slice(0, start).at(-1);
  const emailIndex = records[start]?.cells.findIndex(isAddress) ?? -1;
  const meanings = meaningsOf(header?.cells ?? []);
  const width = Math.max(meanings.length, emailIndex + 1);
  return {
    headerRow: header?.row ?? null,
    meanings: Array.from({ length: width }, (_, index) =>
      index === emailIndex ? "email" : (meanings[index] ?? null),
    ),
    dateOrder: null,
  };
}

/** A title such as "Email:, owner@example.com" is not the header, which names the most columns. */
export function guessLayout(records: CsvRecord[]): Layout & { isSure: boolean } {
  const scores = records.map(headerScore);
  const best = Math.max(1, ...scores);
  const header = records[scores.indexOf(best)];
  if (!header) return { ...layoutAroundAddresses(records), isSure: false };
  const meanings = meaningsOf(header.cells);
  return { headerRow: header.row, meanings, dateOrder: null, isSure: true };
}

/** Why the rows cannot be read with these meanings, if they cannot. */
export function layoutProblem(
  meanings: Meanings,
  nameOf: (index: number) => string,
): string | null {
  if (!meanings.includes("email"))
    return "No column means Email. Choose the one with the addresses";
  for (const column of BALANCE_COLUMNS) {
    const [first, last] = [meanings.indexOf(column), meanings.lastIndexOf(column)];
    if (first === last) continue;
    return `"${nameOf(first)}" and "${nameOf(last)}" both mean ${COLUMN_LABELS[column]}. Keep one`;
  }
  if (meanings.includes("service") && !hasBalances(meanings)) {
    return "There is a Service column but no balance. Choose the column that holds the Hours or Minutes";
  }
  return null;
}

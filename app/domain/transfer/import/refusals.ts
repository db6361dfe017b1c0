/** The limits on a file, and the errors that refuse one whole. */
import { DomainError } from "../../basics/errors";

export const MAX_COLUMNS = 500;
export const MAX_SHEETS = 200;
/** The headings are looked for in this many rows. */
export const HEADER_SEARCH_ROWS = 200;

export function unreadable(message: string): DomainError {
  return new DomainError(message, { field: "file" });
}

export function tooManyColumns(row: number): DomainError {
  return unreadable(
    `Row ${row} has more than ${MAX_COLUMNS} columns. Delete the columns that you do not need`,
  );
}

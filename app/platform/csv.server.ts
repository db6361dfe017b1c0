import { stringify } from "csv-stringify/sync";

export type CsvCell = string | number | boolean | null | undefined;

/** Without it, Excel reads the file in the computer's own code page. */
const BYTE_ORDER_MARK = "\ufeff";
/**
 * What a spreadsheet would run as a formula, or damage as a number by dropping its leading zero or
 * its last digits. Quotes before it count too, so that reading back removes exactly one.
 */
const NEEDS_GUARD = /^'*(?:[=+\-@\t\r\n\0]|0\d+$|\d{12,}$)/;

/** Makes a spreadsheet show text as text. Numbers are left as they are, negative ones too. */
function asText(cell: string): string {
  return NEEDS_GUARD.test(cell) ? `'${cell}` : cell;
}

/** Undoes the guard that `csvChunks` puts before such text. */
export function unguardCell(cell: string): string {
  return cell.startsWith("'") && NEEDS_GUARD.test(cell) ? cell.slice(1) : cell;
}

function lines(rows: CsvCell[][], guard = asText): string {
  return stringify(rows, {
    record_delimiter: "\r\n",
    quoted_match: /[;\t\r\n]/,
    cast: { string: guard, boolean: (value) => (value ? "yes" : "no") },
  });
}

/** A CSV file in pieces, one for each batch of rows, so that no export is held whole in memory. */
export async function* csvChunks(
  header: string[],
  batches: AsyncIterable<CsvCell[][]> | Iterable<CsvCell[][]>,
): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + lines([header]);
  for await (const batch of batches) yield lines(batch);
}

/**
 * A small file for another program to read, which would take a byte-order mark or a guard for part
 * of the text. So a code such as 090 stays as it is, and only a formula is still defused.
 */
export function csvForImport(header: string[], rows: CsvCell[][]): string {
  return lines([header, ...rows], (cell) => (/^\d+$/.test(cell) ? cell : asText(cell)));
}

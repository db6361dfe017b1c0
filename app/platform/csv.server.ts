import { stringify } from "csv-stringify/sync";

export type CsvCell = string | number | boolean | null | undefined;

/** Without it, Excel reads the file in the computer's own code page. */
const BYTE_ORDER_MARK = "\ufeff";
/** How a formula starts. Quotes before it count too, so that reading back removes exactly one. */
const FORMULA_START = /^'*[=+\-@\t\r\n\0]/;

/** Makes a spreadsheet show text as text. Numbers are left as they are, negative ones too. */
function asText(cell: string): string {
  return FORMULA_START.test(cell) ? `'${cell}` : cell;
}

/** Undoes the guard that `csvChunks` puts before text that looks like a formula. */
export function unguardCell(cell: string): string {
  return cell.startsWith("'") && FORMULA_START.test(cell) ? cell.slice(1) : cell;
}

function lines(rows: CsvCell[][]): string {
  return stringify(rows, {
    record_delimiter: "\r\n",
    quoted_match: /[\r\n]/,
    cast: { string: asText, boolean: (value) => (value ? "yes" : "no") },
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

import { pipeline } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { formatCount } from "../../basics/format";
import { type CsvRecord, isAddress } from "./layout";
import { HEADER_SEARCH_ROWS, MAX_COLUMNS, tooManyColumns, unreadable } from "./refusals";

/** Text in UTF-8, and what separates its cells. */
export interface Csv {
  bytes: Uint8Array;
  delimiter: string;
}

const MAX_ROWS_WITH_EMPTY = 50_000;
const MAX_ROW_LENGTH = 250_000;
const SAMPLE_BYTES = 64 * 1024;
const SLICE_BYTES = 2 * 1024;
const DELIMITERS = [",", ";", "\t", "|"];

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  trim: true,
  // One cell past the limit takes all the rest, so a row never grows beyond these two.
  ignore_last_delimiters: MAX_COLUMNS + 1,
  max_record_size: MAX_ROW_LENGTH,
};

const [LINE_FEED, CARRIAGE_RETURN] = Buffer.from("\n\r");
const IS_BLANK = Array.from({ length: 256 }, (_, byte) =>
  [...DELIMITERS, " ", "\n", "\r"].includes(String.fromCharCode(byte)),
);

/** Spreadsheets save formatted but empty rows, up to a million of them, under the table. */
export function withoutEmptyEnd(bytes: Uint8Array): Uint8Array {
  let end = bytes.length;
  for (let at = end - 1; at >= 0 && end - at <= MAX_COLUMNS; at--) {
    const byte = bytes[at] ?? 0;
    if (!IS_BLANK[byte]) break;
    if (byte === LINE_FEED || byte === CARRIAGE_RETURN) end = at;
  }
  return bytes.subarray(0, end);
}

/** The first rows that hold anything, whatever is wrong with the file. */
export async function firstRecords({ bytes, delimiter }: Csv): Promise<CsvRecord[]> {
  // A file is sampled several times, and other requests are answered in between.
  await nextTurn();
  const records: CsvRecord[] = [];
  parseWhole(Buffer.from(bytes.subarray(0, SAMPLE_BYTES)), {
    ...LENIENT,
    delimiter,
    to: HEADER_SEARCH_ROWS,
    skip_records_with_error: true,
    on_record(cells: string[], info) {
      if (cells.some(Boolean)) records.push({ row: info.records + info.empty_lines, cells });
      return null;
    },
  });
  return records;
}

export type HeadingTest = (cell: string) => boolean;

/** Judged by the headings, or else by the addresses, since decimal commas would mislead a count. */
export async function findDelimiter(bytes: Uint8Array, isHeading: HeadingTest): Promise<string> {
  const candidates = [];
  for (const delimiter of DELIMITERS) {
    const rows = (await firstRecords({ bytes, delimiter })).map(({ cells }) => cells);
    const headings = Math.max(0, ...rows.map((cells) => cells.filter(isHeading).length));
    const addresses = headings > 0 ? 0 : rows.filter((cells) => cells.some(isAddress)).length;
    candidates.push({ delimiter, headings, addresses });
  }
  const [best] = candidates.toSorted(
    (a, b) => b.headings - a.headings || b.addresses - a.addresses,
  );
  return best?.delimiter ?? ",";
}

function refusalFor(error: CsvError, row: number): Error {
  if (error.code !== "CSV_MAX_RECORD_SIZE") {
    return unreadable(`Row ${row} has a quotation mark (") that does not close its cell`);
  }
  if (error.index === MAX_COLUMNS) return tooManyColumns(row);
  return unreadable(
    `Row ${row} is longer than ${formatCount(MAX_ROW_LENGTH, "byte")}. Shorten it, or look for a quotation mark (") that does not close its cell`,
  );
}

/** Visits the rows that hold anything, a slice at a time so that other requests are answered. */
export async function forEachRecord(
  csv: Csv,
  visit: (record: CsvRecord) => void,
  maxRows = MAX_ROWS_WITH_EMPTY,
): Promise<void> {
  const parser = parse({
    ...LENIENT,
    delimiter: csv.delimiter,
    on_record(cells: string[]) {
      if (cells.length > MAX_COLUMNS) throw tooManyColumns(rowsRead());
      if (cells.some((cell) => cell.trim())) visit({ row: rowsRead(), cells });
      return null;
    },
  });
  const rowsRead = (): number => parser.info.records + parser.info.empty_lines;

  async function* slices(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < csv.bytes.length; start += SLICE_BYTES) {
      if (rowsRead() > maxRows) {
        const limit = formatCount(maxRows, "row");
        throw unreadable(
          `The file has more than ${limit} with the empty ones. Delete those, or import it in parts`,
        );
      }
      yield csv.bytes.subarray(start, start + SLICE_BYTES);
      await nextTurn();
    }
  }

  try {
    await pipeline(slices(), parser.resume());
  } catch (error) {
    throw error instanceof CsvError ? refusalFor(error, rowsRead() + 1) : error;
  }
}

import { pipeline } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { formatCount } from "../../format";
import { columnFor } from "./columns";
import { unreadable } from "./decode";

export interface CsvRecord {
  /** As a spreadsheet numbers it, counting titles and empty rows. */
  row: number;
  cells: string[];
}

const MAX_ROWS = 20_000;
const HEADER_SEARCH_LINES = 100;
const SLICE_BYTES = 32 * 1024;
const DELIMITERS = [",", ";", "\t", "|"];

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  trim: true,
};

function knownHeadings(text: string, delimiter: string): number {
  const records = parseWhole(text, { ...LENIENT, delimiter, skip_records_with_error: true });
  return Math.max(0, ...records.map((cells) => cells.filter(columnFor).length));
}

/** Judged by the header alone, since decimal commas in the rows would mislead a count. */
export function findDelimiter(text: string): string {
  const lines = text.slice(0, SLICE_BYTES).split(/[\r\n]+/, HEADER_SEARCH_LINES);
  const scores = DELIMITERS.map((delimiter) => knownHeadings(lines.join("\n"), delimiter));
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ",";
}

/** Lets other requests be answered while a large file is read. */
async function* slices(text: string): AsyncGenerator<Buffer> {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    yield bytes.subarray(start, start + SLICE_BYTES);
    await nextTurn();
  }
}

/** The rows that hold anything. */
export async function readRecords(text: string, delimiter: string): Promise<CsvRecord[]> {
  const records: CsvRecord[] = [];
  const parser = parse({
    ...LENIENT,
    delimiter,
    on_record(cells: string[]) {
      if (cells.some((cell) => cell.trim())) records.push({ row: rowsRead(), cells });
      if (records.length <= MAX_ROWS + 1) return null;
      throw unreadable(
        `The file has more than ${formatCount(MAX_ROWS, "row")}. Import it in parts`,
      );
    },
  });
  const rowsRead = (): number => parser.info.records + parser.info.empty_lines;

  try {
    await pipeline(slices(text), parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unreadable(`Row ${rowsRead() + 1} has a quotation mark (") that does not close its cell`);
  }
  return records;
}

import { unguardCell } from "~/platform/csv.server";
import { columnFor, type ColumnName, headingOf, TEMPLATE_HEADER } from "./columns";
import { decodeFile, unreadable } from "./decode";
import { type CsvRecord, findDelimiter, readRecords } from "./records.server";

export interface SheetRow {
  row: number;
  cells: Partial<Record<ColumnName, string>>;
  /** Why the cells cannot be trusted to be in their columns. */
  fault?: string;
}

export interface Sheet {
  rows: SheetRow[];
  /** What was assumed or left out, for the preview to say. */
  remarks: string[];
}

type Layout = (ColumnName | undefined)[];

const REMARK_LIST_LIMIT = 12;

function layoutOf({ cells }: CsvRecord): Layout {
  return cells.map(columnFor);
}

/** A title such as "Email:, owner@example.com" is not the header, which names the most columns. */
function findHeader(records: CsvRecord[]): CsvRecord {
  const known = (record: CsvRecord): number => layoutOf(record).filter(Boolean).length;
  const [header] = records
    .slice(0, 100)
    .filter((record) => layoutOf(record).includes("email"))
    .toSorted((a, b) => known(b) - known(a));
  if (header) return header;
  throw unreadable(`No row has the heading Email. Head the columns ${TEMPLATE_HEADER.join(", ")}`);
}

function checkLayout(header: CsvRecord, layout: Layout): void {
  for (const [index, column] of layout.entries()) {
    if (!column || layout.indexOf(column) === index) continue;
    const both = `"${header.cells[layout.indexOf(column)]}" and "${header.cells[index]}"`;
    throw unreadable(`In row ${header.row}, ${both} both mean ${headingOf(column)}. Keep one`);
  }
  if (layout.includes("service") && !layout.includes("hours") && !layout.includes("minutes")) {
    throw unreadable(
      `Row ${header.row} has a Service column but no balance. Head that column Hours or Minutes`,
    );
  }
}

/** A total, a comment, or the header again, as at the top of each printed page. */
function isNotAClient({ cells }: CsvRecord, layout: Layout): boolean {
  const email = cells[layout.indexOf("email")] ?? "";
  if (columnFor(email) === "email") return true;
  if (cells.some((cell) => cell.includes("@"))) return false;
  return /^(?:#|(?:grand |sub-?)?totals?\b|sum\b)/i.test(cells.find(Boolean) ?? "");
}

/** An unquoted `1,5` or `$1,200.00` that has been read as two cells. */
function hasSplitNumber(cells: string[], layout: Layout): boolean {
  return layout.some((column, index) => {
    const pair = `${cells[index]},${cells[index + 1]}`;
    if (column === "hours") return /^\d+,\d{1,2}$/.test(pair);
    return column === "value" && /^\$?\d+,\d{2,3}(?:\.\d+)?$/.test(pair);
  });
}

function faultOf({ cells }: CsvRecord, layout: Layout, delimiter: string): string | undefined {
  const holdsRows = (cell: string): boolean =>
    /[\r\n].*@/.test(cell) && cell.split(delimiter).length > layout.length;
  if (cells.some(holdsRows)) return 'A stray quotation mark (") joins the rows below to this one';

  const excess = cells.slice(layout.length);
  if (excess.length === 0) return undefined;
  if (!excess.some(Boolean) && !(delimiter === "," && hasSplitNumber(cells, layout))) return;
  return `It has ${cells.length} cells, but the header has ${layout.length}. Put quotation marks around a value that holds "${delimiter}"`;
}

/** Exports guard text from a spreadsheet as `'text`, and other programs as `="text"`. */
function plainCell(cell: string): string {
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? unguardCell(cell);
}

function cellsByColumn({ cells }: CsvRecord, layout: Layout): SheetRow["cells"] {
  const named: SheetRow["cells"] = {};
  for (const [index, column] of layout.entries()) {
    if (column) named[column] = plainCell(cells[index] ?? "").trim();
  }
  return named;
}

function listRemark(lead: string, items: (string | number)[]): string[] {
  if (items.length === 0) return [];
  const shown = items.slice(0, REMARK_LIST_LIMIT).map((item) => String(item).slice(0, 60));
  const rest = items.length - shown.length;
  return [`${lead}: ${shown.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}.`];
}

function ignoredColumns(header: CsvRecord, layout: Layout, body: CsvRecord[]): string[] {
  return header.cells.flatMap((heading, index) => {
    if (layout[index]) return [];
    if (heading) return [heading];
    return body.some(({ cells }) => cells[index]) ? [`column ${index + 1} (no heading)`] : [];
  });
}

/** Finds the table in a file, however it was saved. Throws if there is none to be found. */
export async function readSheet(bytes: Uint8Array): Promise<Sheet> {
  const { text, encoding } = decodeFile(bytes);
  const delimiter = findDelimiter(text);
  const records = await readRecords(text, delimiter);
  const header = findHeader(records);
  const layout = layoutOf(header);
  checkLayout(header, layout);

  const body = records.filter((record) => record.row > header.row && !isNotAClient(record, layout));
  if (body.length === 0) throw unreadable("The file has a header, but no clients under it");
  const used = new Set([header, ...body]);
  const skipped = records.filter((record) => !used.has(record)).map(({ row }) => row);

  return {
    rows: body.map((record) => ({
      row: record.row,
      cells: cellsByColumn(record, layout),
      fault: faultOf(record, layout, delimiter),
    })),
    remarks: [
      ...listRemark("Columns that are not imported", ignoredColumns(header, layout, body)),
      ...listRemark("Rows left out as titles, comments or totals", skipped),
      ...(encoding === "Windows-1252" ? [`Read as ${encoding}: check the accented names.`] : []),
    ],
  };
}

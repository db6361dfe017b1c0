import { unguardCell } from "~/platform/csv.server";
import { formatCount } from "../../basics/format";
import { COLUMN_LABELS, COLUMN_NAMES, type ColumnName } from "./columns";
import { rankOf } from "./headings";
import { type CsvRecord, hasBalances, type Layout, type Meanings } from "./layout";
import { type Csv, firstRecords, forEachRecord } from "./records.server";
import { unreadable } from "./refusals";
import { isNotAClient, slipIn } from "./stray-rows";

export type Cells = Partial<Record<ColumnName, string>>;

export interface SheetRow {
  row: number;
  cells: Cells;
  /** Why the cells cannot be read. */
  fault?: string;
}

export interface SheetColumn {
  heading: string;
  /** Its first value, or empty if it has none. */
  example: string;
  meaning: ColumnName | null;
}

export interface Sheet {
  columns: SheetColumn[];
  rows: SheetRow[];
  /** The numbers of the rows that were left out, by why. */
  leftOut: { notClients: number[]; withoutAddress: number[] };
}

/** For each meaning, the positions of its columns in the order in which they are tried. */
type Sources = [column: ColumnName, indexes: number[]][];

const MAX_ROWS = 20_000;
const MAX_CELL_LENGTH = 2000;
const SHOWN_LENGTH = 60;

/** Exports guard text from a spreadsheet as `'text`, and other programs as `="text"`. */
export function plainCell(cell: string): string {
  return (/^="([^"]*)"$/.exec(cell)?.[1] ?? unguardCell(cell)).trim();
}

export function sourcesOf(columns: Omit<SheetColumn, "example">[]): Sources {
  const ranked = columns
    .map(({ heading, meaning }, index) => ({ meaning, index, rank: rankOf(heading) }))
    .toSorted((a, b) => a.rank - b.rank);
  return COLUMN_NAMES.flatMap<Sources[number]>((column) => {
    const indexes = ranked.filter(({ meaning }) => meaning === column).map(({ index }) => index);
    return indexes.length > 0 ? [[column, indexes]] : [];
  });
}

/** Several columns may share a meaning, as an office and a mobile phone do. */
function oneValue(column: ColumnName, values: string[]): string {
  if (column === "billingAddress") return values.join("\n");
  const address = column === "email" ? values.find((value) => value.includes("@")) : undefined;
  return address ?? values[0] ?? "";
}

function rowOf({ row, cells }: CsvRecord, sources: Sources): SheetRow {
  const named: SheetRow = { row, cells: {} };
  for (const [column, indexes] of sources) {
    const values = indexes.map((index) => plainCell(cells[index] ?? "")).filter(Boolean);
    const value = oneValue(column, values);
    if (value.length <= MAX_CELL_LENGTH) named.cells[column] = value;
    else
      named.fault = `${COLUMN_LABELS[column]} is longer than ${formatCount(MAX_CELL_LENGTH, "character")}`;
  }
  return named;
}

function noteExamples(columns: SheetColumn[], cells: string[], meanings: Meanings): void {
  for (const [index, cell] of cells.entries()) {
    const column = (columns[index] ??= {
      heading: "",
      example: "",
      meaning: meanings[index] ?? null,
    });
    column.example ||= plainCell(cell).slice(0, SHOWN_LENGTH);
  }
}

/** Keeps only the cells that have a meaning, so a wide file costs no more than a narrow one. */
export async function readSheet(csv: Csv, layout: Layout, isWorkbook: boolean): Promise<Sheet> {
  const { headerRow, meanings } = layout;
  const start = await firstRecords(csv);
  const headings = start.find(({ row }) => row === headerRow)?.cells;
  const width = headings?.length ?? Math.max(0, ...start.map(({ cells }) => cells.length));
  const columnAt = (_: unknown, index: number): SheetColumn => ({
    heading: headings?.[index]?.slice(0, SHOWN_LENGTH) ?? "",
    example: "",
    meaning: meanings[index] ?? null,
  });
  const columns = Array.from({ length: width }, columnAt);
  const headed = columns.map(({ meaning }) => meaning);
  const sources = sourcesOf(Array.from({ length: meanings.length }, columnAt));
  const isContactList = !hasBalances(meanings);
  const sheet: Sheet = { columns, rows: [], leftOut: { notClients: [], withoutAddress: [] } };
  const { notClients, withoutAddress } = sheet.leftOut;

  await forEachRecord(csv, (record) => {
    if (record.row === headerRow) return;
    if (record.row < (headerRow ?? 0) || isNotAClient(record.cells, meanings)) {
      notClients.push(record.row);
      return;
    }
    if (sheet.rows.length + withoutAddress.length === MAX_ROWS) {
      throw unreadable(
        `The file has more than ${formatCount(MAX_ROWS, "row")}. Import it in parts`,
      );
    }
    noteExamples(columns, record.cells, meanings);
    const row = rowOf(record, sources);
    if (!isWorkbook) row.fault ??= slipIn(record.cells, headed, csv.delimiter);
    const lacksAddress = !row.fault && !row.cells.email?.includes("@");
    if (isContactList && lacksAddress) withoutAddress.push(record.row);
    else sheet.rows.push(row);
  });
  return sheet;
}

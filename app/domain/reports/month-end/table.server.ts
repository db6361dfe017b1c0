/** A report's table is described once, and gives both its page and its download. */
import { batchesOf } from "../../basics/batches";
import { PAGE_SIZE } from "../../basics/paging";
import type { ReportUnit, ReportValue, ShownRow, ShownTable, Target } from "./report";

/** Small enough that a request which arrives during a download hardly waits. */
const BATCH_SIZE = 200;

export interface ReportColumn<Found, Row = Found> {
  header: string;
  unit: ReportUnit;
  value: (row: Row) => ReportValue;
  link?: (row: Row) => Target | undefined;
  /** What each row adds to the total, which the page shows under the last row. */
  adds?: (found: Found) => number;
  /** In place of `adds`, for a total that is no sum. */
  total?: ReportValue;
  totalLink?: Target;
  only?: "page" | "csv";
}

interface TableSource<Found, Row> {
  /** Unique in its report. It names the file, and is no other parameter's name. */
  name: string;
  title: string;
  note?: string;
  /** Every row in order, with no more than its keys and amounts. */
  find: (use: "page" | "csv") => Iterable<Found[]> | AsyncIterable<Found[]>;
  /** Adds names and the like to the few rows that are shown or written next. */
  complete: (found: Found[]) => Row[] | Promise<Row[]>;
  columns: ReportColumn<Found, Row>[];
}

export interface ReportTable {
  name: string;
  /** For a table that would tell this site nothing, but still downloads. */
  only?: "csv";
  page: (requested: number) => Promise<ShownTable>;
  fileColumns: { header: string; unit: ReportUnit }[];
  fileRows: () => AsyncGenerator<ReportValue[][]>;
}

async function pageOf<Found, Row>(
  { name, title, note, find, complete, ...source }: TableSource<Found, Row>,
  requested: number,
): Promise<ShownTable> {
  const columns = source.columns.filter(({ only }) => only !== "csv");
  const sums = columns.map(() => 0);
  let count = 0;
  let shown: Found[] = [];
  for await (const piece of find("page")) {
    for (const found of piece) {
      if (count < requested * PAGE_SIZE) {
        // Each page replaces the one before, so a page past the end gives the last.
        if (count % PAGE_SIZE === 0) shown = [];
        shown.push(found);
      }
      count += 1;
      columns.forEach(
        ({ adds }, index) => (sums[index] = (sums[index] ?? 0) + (adds?.(found) ?? 0)),
      );
    }
  }

  const rows = (count > 0 ? await complete(shown) : []).map((row, id): ShownRow => ({
    id,
    cells: columns.map(({ value, link }) => ({ value: value(row), link: link?.(row) })),
  }));
  const totals = columns.map(({ adds, total, totalLink }, index) =>
    adds
      ? { value: sums[index] ?? 0, link: totalLink }
      : { value: index === 0 ? "Total" : (total ?? "") },
  );
  const pageCount = Math.max(1, Math.ceil(count / PAGE_SIZE));
  return {
    name,
    title,
    note,
    columns: columns.map(({ header, unit }) => ({ header, unit })),
    list: { rows, page: Math.min(requested, pageCount), pageCount, total: count, isCapped: false },
    total: count > 1 && columns.some(({ adds }) => adds) ? { id: "total", cells: totals } : null,
  };
}

export function reportTable<Found, Row>(source: TableSource<Found, Row>): ReportTable {
  const fileColumns = source.columns.filter(({ only }) => only !== "page");
  return {
    name: source.name,
    page: (requested) => pageOf(source, requested),
    fileColumns,
    async *fileRows() {
      for await (const piece of source.find("csv")) {
        for (const batch of batchesOf(piece, BATCH_SIZE)) {
          const rows = await source.complete(batch);
          yield rows.map((row) => fileColumns.map(({ value }) => value(row)));
        }
      }
    },
  };
}

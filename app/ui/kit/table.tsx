import { useSearchParams } from "@remix-run/react";
import clsx from "clsx";
import type { Key, ReactNode } from "react";
import type { Paged } from "~/domain/basics/paging";
import { ButtonLink } from "./button";
import { CARD_CLASS } from "./card";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** `number` aligns to the right; `actions` holds a row's buttons. */
  kind?: "number" | "actions";
}

interface TableProps<Row> {
  /** Names the table for screen readers. */
  caption: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Shown in place of a table with no rows. */
  empty?: ReactNode;
}

function cellClass(kind: Column<unknown>["kind"], isFirst: boolean): string {
  if (kind === "actions") return "flex flex-1 flex-wrap gap-1.5 pt-1 @2xl:justify-end @2xl:pt-0";
  if (kind === "number") return "text-right whitespace-nowrap tabular-nums";
  return clsx("min-w-0", isFirst ? "wrap-anywhere @2xl:min-w-28" : "text-right @2xl:text-left");
}

/** On a narrow screen each row becomes a stack, headed by its first cell. */
export function Table<Row extends { id: Key }>({
  caption,
  columns,
  rows,
  empty,
}: TableProps<Row>): ReactNode {
  if (rows.length === 0) return empty;
  return (
    <div className={clsx(CARD_CLASS, "@container relative overflow-x-auto")}>
      <table className="data-table">
        <caption className="sr-only">{caption}</caption>
        <thead>
          <tr>
            {columns.map(({ header, kind }) => (
              <th key={header} scope="col" className={clsx(kind && "text-right")}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {columns.map(({ header, cell, kind }, index) => (
                <td key={header} data-label={index > 0 && kind !== "actions" ? header : undefined}>
                  <div className={cellClass(kind, index === 0)}>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface PaginationProps extends Omit<Paged<unknown>, "rows"> {
  /** The query parameter, for a second list on one page. */
  pageName?: string;
}

export function Pagination({
  page,
  pageCount,
  total,
  isCapped,
  pageName = "page",
}: PaginationProps): ReactNode {
  const [searchParams] = useSearchParams();
  if (pageCount <= 1) return null;

  function step(label: string, target: number): ReactNode {
    if (target < 1 || target > pageCount) return null;
    const query = new URLSearchParams(searchParams);
    query.set(pageName, String(target));
    return (
      <ButtonLink to={`?${query}`} variant="secondary" size="sm">
        {label}
      </ButtonLink>
    );
  }

  return (
    <nav aria-label="Pages" className="flex items-center gap-2">
      <p className="mr-auto text-sm text-muted">
        {isCapped
          ? `Page ${page} · over ${(total - 1).toLocaleString("en-US")} in all`
          : `Page ${page} of ${pageCount} · ${total.toLocaleString("en-US")} in all`}
      </p>
      {step("Previous", page - 1)}
      {step("Next", page + 1)}
    </nav>
  );
}

export function PagedTable<Row extends { id: Key }>({
  list,
  pageName,
  ...table
}: Omit<TableProps<Row>, "rows"> & { list: Paged<Row>; pageName?: string }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-4">
      <Table {...table} rows={list.rows} />
      <Pagination
        page={list.page}
        pageCount={list.pageCount}
        total={list.total}
        isCapped={list.isCapped}
        pageName={pageName}
      />
    </div>
  );
}

/** A cell's main text with a quieter line under it. */
export function TwoLines({ main, note }: { main: ReactNode; note?: ReactNode }): ReactNode {
  return (
    <>
      <div className="font-semibold">{main}</div>
      {note && <div className="text-muted">{note}</div>}
    </>
  );
}

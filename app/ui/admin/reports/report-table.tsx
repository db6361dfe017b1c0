import clsx from "clsx";
import { CalendarSearch } from "lucide-react";
import type { ReactNode } from "react";
import type { ShownRow, ShownTable } from "~/domain/reports/month-end/report";
import { reportPageName } from "~/web/shared/report-paths";
import { DownloadLink } from "../../kit/download-link";
import { EmptyState } from "../../kit/empty-state";
import { type Column, PagedTable } from "../../kit/table";
import { type PathOf, Value } from "./value";

interface ReportTableProps {
  table: ShownTable;
  pathOf: PathOf;
  filePath: string;
}

export function ReportTable({ table, pathOf, filePath }: ReportTableProps): ReactNode {
  const { name, title, note, list, total } = table;
  const columns = table.columns.map(({ header, unit }, index): Column<ShownRow> => ({
    header,
    kind: unit === "text" || unit === "date" ? undefined : "number",
    cell: ({ id, cells: { [index]: cell } }) =>
      cell && (
        <span
          className={clsx(
            id === "total" && "font-bold *:font-bold",
            unit === "date" && "whitespace-nowrap",
          )}
        >
          <Value {...cell} unit={unit} pathOf={pathOf} />
        </span>
      ),
  }));
  return (
    <section className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0 flex-1 basis-60">
          <h2 className="text-xl">{title}</h2>
          {note && <p className="text-sm text-muted">{note}</p>}
        </div>
        <DownloadLink href={filePath} label={`Download CSV: ${title}`}>
          Download CSV
        </DownloadLink>
      </div>
      <PagedTable
        caption={title}
        columns={columns}
        list={total ? { ...list, rows: [...list.rows, total] } : list}
        pageName={reportPageName(name)}
        empty={<EmptyState icon={CalendarSearch} title="Nothing in this period" />}
      />
    </section>
  );
}

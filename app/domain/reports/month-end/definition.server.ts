import type { ReportPeriod } from "./period.server";
import type { Chart, Choice, Figure, Filter } from "./report";
import type { ReportTable } from "./table.server";

export interface ReportQuery {
  period: ReportPeriod;
  /** As typed, except that the report's `choice` always holds one of its options. */
  filter: Filter;
}

export interface Summary {
  figures: Figure[];
  chart?: Chart;
  tables: [ReportTable, ...ReportTable[]];
  /** What `NAME.csv` gives, if that is not the first table. */
  file?: ReportTable;
}

/** A report is only its queries. The frame checks the permission, and pages, draws and downloads. */
export interface Report {
  title: string;
  description: string;
  choice?: Choice;
  /** Two or three figures for the month-end overview. */
  headline: (query: ReportQuery) => Promise<Figure[]>;
  summary: (query: ReportQuery) => Promise<Summary>;
  /** The rows behind a figure, which `filter.rows` names. Null if it names none. */
  rows: (query: ReportQuery) => ReportTable | null | Promise<ReportTable | null>;
}

/** The one shape of a month-end report, as its page gets it. */
import type { Paged } from "../../basics/paging";
import type { MonthFigures } from "../monthly";

export const REPORTS_PATH = "/admin/reports";

/** `date` is a calendar day such as "2027-03-12", and `percent` runs from 0 to 100. */
export type ReportUnit = "text" | "date" | "cents" | "minutes" | "percent" | "count";

/** Null where there is nothing to say, such as a rate over no hours. */
export type ReportValue = string | number | null;

/** A report's parameters besides its period. With `rows`, they ask for the rows behind a figure. */
export type Filter = Partial<Record<string, string>>;

/** A path, or a filter of the same report and period. */
export type Target = string | Filter;

export interface Figure {
  label: string;
  unit: ReportUnit;
  value: ReportValue;
  note?: string;
  link?: Target;
}

export interface Chart {
  title: string;
  unit: "cents" | "minutes";
  /** What a bar stands for, such as "Week". */
  across: string;
  /** The keys of the bars' values, from the bottom up. */
  series: string[];
  bars: MonthFigures[];
}

/** Tabs that set one parameter. The first option holds while it is missing. */
export interface Choice {
  name: string;
  label: string;
  options: { value: string; label: string }[];
}

export interface ShownCell {
  value: ReportValue;
  link?: Target;
}

export interface ShownRow {
  id: number | "total";
  cells: ShownCell[];
}

export interface ShownTable {
  name: string;
  title: string;
  note?: string;
  columns: { header: string; unit: ReportUnit }[];
  list: Paged<ShownRow>;
  total: ShownRow | null;
}

export interface ShownReport {
  figures: Figure[];
  chart: Chart | null;
  tables: ShownTable[];
  /** Whether its own download holds more than any one table. */
  hasFile: boolean;
}

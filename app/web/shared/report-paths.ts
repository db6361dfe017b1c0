import { type Filter, REPORTS_PATH } from "~/domain/reports/month-end/report";
import type { Days } from "~/domain/statements/period.server";
import { withQuery } from "./urls";

/** `name` is a report's, or a file's such as "cash.csv". Without one it is the overview. */
export function reportPath(name: string | null, days: Days | null, filter: Filter = {}): string {
  const path = name ? `${REPORTS_PATH}/${name}` : REPORTS_PATH;
  return withQuery(path, { from: days?.from, to: days?.to, ...filter });
}

/** The parameter that pages one table of a report. */
export function reportPageName(table: string): string {
  return `${table}-page`;
}

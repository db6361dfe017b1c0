import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import type { Filter, ReportUnit, ReportValue, ShownCell } from "~/domain/reports/month-end/report";

function formatValue(value: ReportValue, unit: ReportUnit): string {
  if (value === null) return "–";
  if (typeof value === "string")
    return unit === "date" && /^\d/.test(value) ? formatDate(value) : value;
  if (unit === "cents") return formatMoney(value);
  if (unit === "minutes") return formatHours(value);
  return `${value.toLocaleString("en-US")}${unit === "percent" ? "%" : ""}`;
}

/** The address of the same report and period under a filter. */
export type PathOf = (filter: Filter) => string;

interface ValueProps extends ShownCell {
  unit: ReportUnit;
  pathOf: PathOf;
}

export function Value({ value, unit, link, pathOf }: ValueProps): ReactNode {
  const text = formatValue(value, unit);
  if (!link || value === null || value === "") return text;
  return (
    <Link to={typeof link === "string" ? link : pathOf(link)} className="link">
      {text}
    </Link>
  );
}

import type { ReactNode } from "react";
import { sum } from "~/domain/basics/numbers";
import { idsOf, type NamedService } from "~/domain/catalog/services";
import type { MonthFigures } from "~/domain/reports/monthly";
import { useRoot } from "../hooks/use-root";
import { useServiceName } from "../hooks/use-services";
import { type Column, Table } from "../kit/table";
import { axisFor, stack, type Unit, UNITS } from "./layout";
import { Legend } from "./legend";
import { useServiceFill } from "./use-service-fill";

const HEIGHT = 240;
const PLOT_TOP = 10;
const PLOT_BOTTOM = 214;
/** The part of a month's width that its bar fills. */
const BAR_SHARE = 0.62;

interface BarChartProps {
  /** Names the chart and its table for screen readers. */
  title: string;
  months: MonthFigures[];
  unit: Unit;
  /** The names of what is stacked, if that is not services. */
  series?: string[];
  /** What a bar stands for, if not a month. */
  across?: string;
}

/** Widths are percentages and heights pixels, so the text keeps its size on any screen. */
function Plot({
  title,
  months,
  unit,
  series,
  services,
}: BarChartProps & { services: string[] }): ReactNode {
  const serviceName = useServiceName();
  const serviceFill = useServiceFill(series);
  const segments = months.flatMap((month) => stack(month, services));
  const { y, ticks } = axisFor(segments, unit, [PLOT_BOTTOM, PLOT_TOP]);
  const across = (bands: number): string => `${((bands / months.length) * 100).toFixed(2)}%`;
  return (
    <div className="@container pl-11">
      <svg
        role="img"
        aria-label={`${title}. The table below has the figures.`}
        width="100%"
        height={HEIGHT}
        className="overflow-visible fill-muted text-xs tabular-nums"
      >
        {ticks.map(({ value, label }) => (
          <g key={value} transform={`translate(0 ${y(value)})`}>
            <line x2="100%" className={value === 0 ? "stroke-edge" : "stroke-sand"} />
            <text x="-8" dy="0.32em" textAnchor="end">
              {label}
            </text>
          </g>
        ))}
        {months.map((month, index) => (
          <g key={month.label}>
            {stack(month, services).map(({ service, value, low, high }) => (
              <rect
                key={service}
                x={across(index + (1 - BAR_SHARE) / 2)}
                width={across(BAR_SHARE)}
                y={y(high)}
                height={Math.max(2, y(low) - y(high)).toFixed(1)}
                rx="3"
                className={`${serviceFill(service)} stroke-white`}
              >
                <title>{`${month.label}, ${serviceName(service)}: ${UNITS[unit].format(value)}`}</title>
              </rect>
            ))}
            <text
              x={across(index + 0.5)}
              y={HEIGHT - 6}
              textAnchor="middle"
              className={(months.length - index) % 2 === 0 ? "@max-sm:hidden" : undefined}
            >
              {month.tick ?? month.label.slice(0, 3)}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}

function tableColumns(
  services: NamedService[],
  unit: Unit,
  across: string,
): Column<MonthFigures>[] {
  const { format } = UNITS[unit];
  const byService = services.map(({ id, name }): Column<MonthFigures> => ({
    header: name,
    kind: "number",
    cell: ({ values }) => format(values[id] ?? 0),
  }));
  return [
    { header: across, cell: ({ label }) => <span className="font-semibold">{label}</span> },
    ...byService,
    { header: "Total", kind: "number", cell: ({ values }) => format(sum(Object.values(values))) },
  ];
}

/** A bar for each month, stacked by service, with the same figures as a table. */
export function BarChart({
  title,
  months,
  unit,
  series,
  across = "Month",
}: BarChartProps): ReactNode {
  const serviceName = useServiceName();
  // The figures may be newer than the page's list of services.
  const ids = [
    ...idsOf(useRoot().services),
    ...(series ?? []),
    ...months.flatMap(({ values }) => Object.keys(values)),
  ];
  const services = [...new Set(ids)].filter((id) => months.some(({ values }) => values[id]));
  const named = services.map((id) => ({ id, name: serviceName(id) }));
  return (
    <div className="grid grid-cols-1 gap-4">
      <Plot title={title} months={months} unit={unit} series={series} services={services} />
      <Legend services={services} series={series} />
      <details>
        <summary className="w-fit py-1 text-sm font-semibold text-brand">Show as a table</summary>
        <div className="mt-3">
          <Table
            caption={title}
            columns={tableColumns(named, unit, across)}
            rows={months.map((month) => ({ ...month, id: month.label }))}
          />
        </div>
      </details>
    </div>
  );
}

import type { ReactNode } from "react";
import { formatHours, formatInstant } from "~/domain/basics/format";
import type { Analytics, ServiceForecast } from "~/domain/reports/analytics.server";
import { ServiceKey } from "../charts/legend";
import { type Column, Table, TwoLines } from "../kit/table";

const NO_DATE = {
  empty: "Nothing left",
  idle: "No recent use",
  distant: "In more than two years",
};

function runsOut({ outlook, heldMinutes }: ServiceForecast, zone: string): ReactNode {
  if (outlook.kind !== "runs-out") {
    const isAllHeld = outlook.kind === "empty" && heldMinutes > 0;
    return <span className="text-muted">{isAllHeld ? "On hold" : NO_DATE[outlook.kind]}</span>;
  }
  const { at, expiringMinutes } = outlook;
  return (
    <TwoLines
      main={`Around ${formatInstant(at, zone, "date")}`}
      note={expiringMinutes > 0 && `${formatHours(expiringMinutes)} would expire`}
    />
  );
}

function left({ leftMinutes, heldMinutes }: ServiceForecast): ReactNode {
  if (heldMinutes === 0) return formatHours(leftMinutes);
  return <TwoLines main={formatHours(leftMinutes)} note={`${formatHours(heldMinutes)} on hold`} />;
}

const COLUMNS: Column<ServiceForecast>[] = [
  {
    header: "Service",
    cell: ({ id }) => (
      <b className="font-semibold">
        <ServiceKey service={id} />
      </b>
    ),
  },
  { header: "Prepaid time used", kind: "number", cell: (row) => formatHours(row.usedMinutes) },
  { header: "Left", kind: "number", cell: left },
  { header: "Pace", kind: "number", cell: (row) => `${formatHours(row.weeklyMinutes)} a week` },
];

export function ForecastTable({
  services,
  forecastZone,
}: Pick<Analytics, "services" | "forecastZone">): ReactNode {
  const columns: Column<ServiceForecast>[] = [
    ...COLUMNS,
    { header: "Runs out", kind: "number", cell: (row) => runsOut(row, forecastZone) },
  ];
  return <Table caption="Balance and pace by service" columns={columns} rows={services} />;
}

import type { ReactNode } from "react";
import { formatHours } from "~/domain/format";
import type { ServiceForecast } from "~/domain/reports/analytics.server";
import { ServiceKey } from "../charts/legend";
import { type Column, Table, TwoLines } from "../kit/table";
import { Time } from "../kit/time";

const NO_DATE = {
  empty: "Nothing left",
  idle: "No recent use",
  distant: "In more than two years",
};

function runsOut({ outlook }: ServiceForecast): ReactNode {
  if (outlook.kind !== "runs-out")
    return <span className="text-muted">{NO_DATE[outlook.kind]}</span>;
  const { at, expiringMinutes } = outlook;
  return (
    <TwoLines
      main={
        <>
          Around <Time at={at} as="date" />
        </>
      }
      note={expiringMinutes > 0 && `${formatHours(expiringMinutes)} would expire`}
    />
  );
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
  { header: "Left", kind: "number", cell: (row) => formatHours(row.leftMinutes) },
  { header: "Pace", kind: "number", cell: (row) => `${formatHours(row.weeklyMinutes)} a week` },
  { header: "Runs out", kind: "number", cell: runsOut },
];

export function ForecastTable({ services }: { services: ServiceForecast[] }): ReactNode {
  return <Table caption="Balance and pace by service" columns={COLUMNS} rows={services} />;
}

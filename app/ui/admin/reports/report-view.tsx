import type { ReactNode } from "react";
import type { ReportPage } from "~/web/pages/reports.server";
import { reportPath } from "~/web/shared/report-paths";
import { BarChart } from "../../charts/bar-chart";
import { Card } from "../../kit/card";
import { DownloadLink } from "../../kit/download-link";
import { Tabs } from "../../kit/filters";
import { Page } from "../../kit/page";
import { StatGrid, StatTile } from "../../kit/stat-tile";
import { PeriodPicker } from "./period-picker";
import { ReportTable } from "./report-table";
import { type PathOf, Value } from "./value";

export function ReportView(page: ReportPage): ReactNode {
  const { name, title, description, choice, filter, period, report } = page;
  const { figures = [], chart, tables = [] } = report ?? {};
  const chosen = choice ? { [choice.name]: filter[choice.name] } : {};
  const pathOf: PathOf = (target) => reportPath(name, period.shown, { ...chosen, ...target });
  const back = filter.rows
    ? { to: pathOf({}), label: "Whole report" }
    : { to: reportPath(null, period.shown), label: "Reports" };

  return (
    <Page
      title={title}
      description={description}
      back={back}
      actions={
        report?.hasFile && (
          <DownloadLink href={reportPath(`${name}.csv`, period.shown)}>Download All</DownloadLink>
        )
      }
    >
      <PeriodPicker name={name} filter={filter} {...period} />
      {choice && !filter.rows && report && (
        <Tabs
          label={choice.label}
          tabs={choice.options.map(({ value, label }) => ({
            label,
            to: pathOf({ [choice.name]: value }),
            isCurrent: value === filter[choice.name],
          }))}
        />
      )}
      {figures.length > 0 && (
        <StatGrid columns={figures.length % 3 === 0 ? 3 : 4}>
          {figures.map(({ label, note, ...figure }) => (
            <StatTile
              key={label}
              label={label}
              note={note}
              value={<Value {...figure} pathOf={pathOf} />}
            />
          ))}
        </StatGrid>
      )}
      {chart?.bars.some(({ values }) => Object.values(values).some(Boolean)) && (
        <Card title={chart.title}>
          <BarChart {...chart} months={chart.bars} />
        </Card>
      )}
      {tables.map((table) => (
        <ReportTable
          key={table.name}
          table={table}
          pathOf={pathOf}
          filePath={reportPath(`${name}.csv`, period.shown, { ...filter, table: table.name })}
        />
      ))}
    </Page>
  );
}

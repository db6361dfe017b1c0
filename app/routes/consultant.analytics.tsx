import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { sum } from "~/domain/basics/numbers";
import { analyticsOf } from "~/domain/reports/analytics.server";
import { PACE_DAYS } from "~/domain/reports/forecast";
import type { MonthFigures } from "~/domain/reports/monthly";
import { BarChart } from "~/ui/charts/bar-chart";
import { type Unit, UNITS } from "~/ui/charts/layout";
import { Card } from "~/ui/kit/card";
import { Page } from "~/ui/kit/page";
import { Section } from "~/ui/kit/section";
import { ForecastTable } from "~/ui/portal/forecast-table";
import { NoHours } from "~/ui/portal/hours-cards";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Analytics");

export const loader = guard("user:hours.read", async ({ actor, timeZone }) =>
  json(await analyticsOf(actor, timeZone)),
);

function amountsIn(months: MonthFigures[]): number[] {
  return months.flatMap(({ values }) => Object.values(values));
}

function ChartCard(chart: { title: string; months: MonthFigures[]; unit: Unit }): ReactNode {
  const amounts = amountsIn(chart.months);
  const total = UNITS[chart.unit].format(sum(amounts));
  return (
    <Card title={chart.title} description={`${total} in the last 12 months`}>
      {amounts.some(Boolean) ? (
        <BarChart {...chart} />
      ) : (
        <p className="text-sm text-muted">A chart appears here once there is something to show.</p>
      )}
    </Card>
  );
}

export default function Analytics(): ReactNode {
  const { minutesByMonth, centsByMonth, services, forecastZone } = useLoaderData<typeof loader>();
  const hasHistory = services.length > 0 || amountsIn(minutesByMonth).length > 0;
  return (
    <Page title="Analytics" description="How you use your time, and how long the rest will last.">
      {services.length > 0 && (
        <Section title="At Your Current Pace">
          <ForecastTable services={services} forecastZone={forecastZone} />
          <p className="text-sm text-muted">
            The pace is your average over the last {PACE_DAYS} days, or since your first hours if
            that is shorter. Time left includes time reserved for sessions or on hold.
          </p>
        </Section>
      )}
      {hasHistory ? (
        <>
          <ChartCard title="Hours Used by Month" months={minutesByMonth} unit="minutes" />
          {centsByMonth && <ChartCard title="Spend by Month" months={centsByMonth} unit="cents" />}
        </>
      ) : (
        <NoHours title="Your charts start with your first purchase" />
      )}
    </Page>
  );
}

import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { sum } from "~/domain/basics/numbers";
import type { MonthFigures } from "~/domain/reports/monthly";
import { BarChart } from "../../charts/bar-chart";
import { Card } from "../../kit/card";
import { EmptyState } from "../../kit/empty-state";

export function RevenueCard({ months }: { months: MonthFigures[] }): ReactNode {
  const amounts = months.flatMap(({ values }) => Object.values(values));
  const unmatchedCents = sum(months.map(({ values }) => values.unmatched ?? 0));
  return (
    <Card
      title="Revenue by Month"
      description={`${formatMoney(sum(amounts))} in the last 12 months`}
    >
      {amounts.length === 0 ? (
        <EmptyState icon={ChartColumn} title="No payments to chart yet" />
      ) : (
        <BarChart title="Revenue by month and service" months={months} unit="cents" />
      )}
      {unmatchedCents !== 0 && (
        <p className="mt-3 text-sm text-muted">
          The totals include {formatMoney(unmatchedCents)} that belongs to no order, and so to no
          service.
        </p>
      )}
    </Card>
  );
}

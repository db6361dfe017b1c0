import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { ClientOrder } from "~/domain/orders/summary.server";
import { describePeriod } from "~/domain/periods/calendar";
import type { ListedPeriod } from "~/domain/retainers/list-periods.server";
import { Section } from "../kit/section";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { OrderBadge } from "../portal/order-badge";

function hoursColumn(
  header: string,
  minutesOf: (period: ListedPeriod) => number | null,
): Column<ListedPeriod> {
  return {
    header,
    kind: "number",
    cell: (period) => {
      const minutes = minutesOf(period);
      return minutes ? formatHours(minutes) : <span className="text-muted">–</span>;
    },
  };
}

const COLUMNS: Column<ListedPeriod>[] = [
  {
    header: "Period",
    cell: (period) => (
      <TwoLines main={describePeriod(period)} note={period.isRunning && "So far"} />
    ),
  },
  hoursColumn("Carried In", (period) => period.carriedInMinutes),
  hoursColumn("Included", (period) => period.includedMinutes),
  hoursColumn("Used", (period) => period.usedMinutes),
  hoursColumn("Expired", (period) => period.expiredMinutes),
  hoursColumn("Left", (period) => period.leftMinutes),
  hoursColumn("Overage", (period) => period.overageMinutes),
];

interface PeriodsProps {
  periods: Paged<ListedPeriod>;
  /** Where an invoice leads. */
  pathOf: (order: ClientOrder) => string;
}

export function PeriodsTable({ periods, pathOf }: PeriodsProps): ReactNode {
  const invoice: Column<ListedPeriod> = {
    header: "Invoice",
    cell: ({ order }) =>
      order && (
        <TwoLines
          main={
            <Link to={pathOf(order)} className="link whitespace-nowrap">
              {formatMoney(order.priceCents)}
            </Link>
          }
          note={<OrderBadge {...order} />}
        />
      ),
  };
  const hasInvoices = periods.rows.some(({ order }) => order);
  if (periods.total === 0) return null;
  return (
    <Section title="Periods">
      <PagedTable
        caption="Periods"
        columns={hasInvoices ? [...COLUMNS, invoice] : COLUMNS}
        list={periods}
      />
    </Section>
  );
}

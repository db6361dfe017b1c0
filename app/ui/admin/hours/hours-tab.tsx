import { useSearchParams } from "@remix-run/react";
import { Banknote, Clock, Gauge, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type { HoursOverview } from "~/domain/reports/hours/admin-list.server";
import { EmptyState } from "../../kit/empty-state";
import { Filters } from "../../kit/filters";
import { StatGrid, StatTile } from "../../kit/stat-tile";
import { Pagination } from "../../kit/table";
import { LotCard } from "./lot-card";

const STATUS_SELECT = {
  name: "status",
  label: "Show",
  all: "Current",
  options: [{ value: "deleted", label: "Deleted" }],
};

function NoHours(): ReactNode {
  const [params] = useSearchParams();
  if (params.get("q") || params.get("status")) {
    return (
      <EmptyState icon={Clock} title="No hours match">
        Try another name, email address or service.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Clock} title="No purchased hours yet">
      Each paid order appears here with its balance. An owner can also grant hours free of charge.
    </EmptyState>
  );
}

export function HoursTab({ stats, list }: HoursOverview): ReactNode {
  const utilisation = stats.soldMinutes > 0 ? (stats.usedMinutes / stats.soldMinutes) * 100 : 0;
  return (
    <>
      <StatGrid columns={stats.revenueCents === null ? 3 : undefined}>
        <StatTile
          label="Total Hours Sold"
          value={formatHours(stats.soldMinutes)}
          note="Less refunds, without grants or imports"
          icon={Clock}
        />
        {stats.revenueCents !== null && (
          <StatTile label="Total Revenue" value={formatMoney(stats.revenueCents)} icon={Banknote} />
        )}
        <StatTile label="Clients" value={stats.clients.toLocaleString("en-US")} icon={UsersRound} />
        <StatTile label="Utilization" value={`${utilisation.toFixed(1)}%`} icon={Gauge} />
      </StatGrid>
      <Filters search="Search by client or service" selects={[STATUS_SELECT]} keep={["tab"]} />
      <div className="grid grid-cols-1 gap-3">
        {list.total === 0 && <NoHours />}
        {list.rows.map((lot) => (
          <LotCard key={lot.id} lot={lot} />
        ))}
      </div>
      <Pagination {...list} />
    </>
  );
}

import { useSearchParams } from "@remix-run/react";
import { Banknote, CircleCheck, Layers, Timer, UsersRound } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { SessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import { SESSION_FILTERS } from "~/domain/sessions/status";
import { AUTO_COMPLETED } from "~/web/shared/session-management";
import { EmptyState } from "../../kit/empty-state";
import { Filters } from "../../kit/filters";
import { StatGrid, StatTile } from "../../kit/stat-tile";
import { PagedTable } from "../../kit/table";
import { useToaster } from "../../kit/toast";
import { LiveCard } from "./live-card";
import { SESSION_COLUMNS } from "./session-columns";

const STATUS_SELECT = {
  name: "status",
  label: "Status",
  all: "All statuses",
  options: SESSION_FILTERS.map((value) => ({
    value,
    label: value.replace(/^./, (first) => first.toUpperCase()),
  })),
};

/** Tells an admin who was watching a timer that it has completed by itself. */
function useAutoCompletedToast({ live, justRanOut }: SessionsOverview): void {
  const { show } = useToaster();
  const watched = useRef(live);
  useEffect(() => {
    if (watched.current.some(({ id }) => justRanOut.includes(id))) show(AUTO_COMPLETED);
    watched.current = live;
  }, [live, justRanOut, show]);
}

function NoSessions(): ReactNode {
  const [params] = useSearchParams();
  if (params.get("q") || params.get("status") || params.get("staff")) {
    return (
      <EmptyState icon={Timer} title="No sessions match">
        Try another name, email address, service or status.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Timer} title="No sessions yet">
      A session appears here when a client buys or books one. You can also log work, or add a
      session that is paid afterwards.
    </EmptyState>
  );
}

export function SessionsTab(overview: SessionsOverview): ReactNode {
  const { stats, live, list, staffOptions: options } = overview;
  const staffSelect =
    options.length > 0
      ? [{ name: "staff", label: "Consultant", all: "All consultants", options }]
      : [];
  useAutoCompletedToast(overview);
  return (
    <>
      {live.length > 0 && (
        <section className="grid grid-cols-1 gap-4">
          <h2 className="sr-only">Live timers</h2>
          {live.map((session) => (
            <LiveCard key={session.id} session={session} />
          ))}
        </section>
      )}
      <StatGrid columns={stats.revenueCents === null ? 3 : undefined}>
        <StatTile
          label="Total Sessions"
          value={stats.total.toLocaleString("en-US")}
          icon={Layers}
        />
        {stats.revenueCents !== null && (
          <StatTile label="Total Revenue" value={formatMoney(stats.revenueCents)} icon={Banknote} />
        )}
        <StatTile
          label="Completed"
          value={stats.completed.toLocaleString("en-US")}
          icon={CircleCheck}
        />
        <StatTile
          label="Unique Users"
          value={stats.clients.toLocaleString("en-US")}
          icon={UsersRound}
        />
      </StatGrid>
      <Filters search="Search by client or service" selects={[STATUS_SELECT, ...staffSelect]} />
      <PagedTable
        caption="Consulting sessions"
        columns={SESSION_COLUMNS}
        list={list}
        empty={live.length === 0 && <NoSessions />}
      />
    </>
  );
}

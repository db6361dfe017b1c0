import { useSearchParams } from "@remix-run/react";
import { CircleCheck, DollarSign, Layers, Timer, UsersRound } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { formatMoney } from "~/domain/format";
import type { AdminSession, SessionsOverview } from "~/domain/sessions/admin-list.server";
import { SESSION_FILTERS } from "~/domain/sessions/status";
import { AUTO_COMPLETED } from "~/web/session-management";
import { EmptyState } from "../../kit/empty-state";
import { Filters } from "../../kit/filters";
import { StatGrid, StatTile } from "../../kit/stat-tile";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { useToaster } from "../../kit/toast";
import { SessionBadges } from "../../sessions/session-badges";
import { ClientLink } from "./client-link";
import { LiveCard } from "./live-card";
import { SessionActions } from "./session-actions";

const BILL_LABELS = { open: "Unpaid", paid: "Paid", cancelled: "Bill cancelled" };

function billingLabel({ bill, paysAfterwards, finishedAt }: AdminSession): string {
  if (bill) return BILL_LABELS[bill.status];
  if (!paysAfterwards) return "Prepaid";
  return finishedAt ? "Not billed" : "Afterwards";
}

function minutesAndPrice({ minutes, usedMinutes, priceCents }: AdminSession): string {
  const time = usedMinutes === null ? minutes : `${usedMinutes} of ${minutes}`;
  return `${time} min · ${formatMoney(priceCents)}`;
}

function Status({ session }: { session: AdminSession }): ReactNode {
  const at = session.finishedAt ?? session.startsAt ?? session.createdAt;
  return (
    <TwoLines
      main={<SessionBadges session={session} />}
      note={<Time at={at} as={session.status === "scheduled" ? "dateTime" : "date"} />}
    />
  );
}

const COLUMNS: Column<AdminSession>[] = [
  {
    header: "Client",
    cell: ({ client }) => <TwoLines main={<ClientLink client={client} />} note={client.email} />,
  },
  { header: "Session", cell: (row) => <TwoLines main={row.serviceName} note={row.title} /> },
  { header: "Status", cell: (row) => <Status session={row} /> },
  {
    header: "Time and price",
    kind: "number",
    cell: (row) => <TwoLines main={minutesAndPrice(row)} note={billingLabel(row)} />,
  },
  { header: "Actions", kind: "actions", cell: (row) => <SessionActions session={row} /> },
];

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
  if (params.get("q") || params.get("status")) {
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
  const { stats, live, list } = overview;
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
      <StatGrid>
        <StatTile
          label="Total Sessions"
          value={stats.total.toLocaleString("en-US")}
          icon={Layers}
        />
        <StatTile label="Total Revenue" value={formatMoney(stats.revenueCents)} icon={DollarSign} />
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
      <Filters search="Search by client or service" selects={[STATUS_SELECT]} />
      <PagedTable
        caption="Consulting sessions"
        columns={COLUMNS}
        list={list}
        empty={live.length === 0 && <NoSessions />}
      />
    </>
  );
}

import { CalendarCheck, CalendarClock, Hourglass, LifeBuoy, Timer, Wallet } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type { DashboardStats } from "~/domain/reports/dashboard.server";
import { StatGrid, StatTile } from "../kit/stat-tile";

function besidesAvailable({ reservedMinutes, heldMinutes, testMinutes }: DashboardStats): string {
  const extras = [
    reservedMinutes > 0 && `${formatHours(reservedMinutes)} reserved`,
    heldMinutes > 0 && `${formatHours(heldMinutes)} on hold`,
    testMinutes > 0 && `${formatHours(testMinutes)} of test time`,
  ].filter(Boolean);
  return extras.length > 0 ? `Plus ${extras.join(" and ")}` : "";
}

export function DashboardTiles({ stats }: { stats: DashboardStats }): ReactNode {
  // Without the two of sessions, there are four tiles.
  return (
    <StatGrid columns={stats.sessions === undefined ? 4 : 3}>
      <StatTile
        label="Hours Available"
        icon={Hourglass}
        value={formatHours(stats.availableMinutes)}
        note={besidesAvailable(stats)}
      />
      <StatTile label="Hours Used" icon={Timer} value={formatHours(stats.usedMinutes)} />
      {stats.spentCents !== undefined && (
        <StatTile label="Total Spent" icon={Wallet} value={formatMoney(stats.spentCents)} />
      )}
      {stats.sessions !== undefined && (
        <>
          <StatTile label="Active Sessions" icon={CalendarClock} value={stats.activeSessions} />
          <StatTile
            label="Total Sessions"
            icon={CalendarCheck}
            value={stats.sessions}
            note={Boolean(stats.completedSessions) && `${stats.completedSessions} completed`}
          />
        </>
      )}
      <StatTile label="Open Tickets" icon={LifeBuoy} value={stats.openTickets} />
    </StatGrid>
  );
}

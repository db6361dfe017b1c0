import { useLocation, useRouteLoaderData } from "@remix-run/react";
import {
  CalendarClock,
  ChartColumn,
  Hourglass,
  LayoutDashboard,
  LifeBuoy,
  ReceiptText,
  Settings,
  ShieldCheck,
  UsersRound,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { usePortalCan } from "../hooks/use-can";
import { useRoot } from "../hooks/use-root";
import { AppShell, linksFor, type NavGroup } from "./app-shell";

const TEAM_PATH = "/consultant/team";

const GROUPS: NavGroup[] = [
  {
    label: "Main",
    links: [
      { to: "/consultant", label: "Dashboard", icon: LayoutDashboard },
      {
        to: "/consultant/sessions",
        label: "Sessions",
        icon: CalendarClock,
        needs: "sessions.read",
        covers: "/consultant/book",
      },
      { to: "/consultant/hours", label: "Hours", icon: Hourglass },
      { to: "/consultant/quick-order", label: "Quick Order", icon: Zap, needs: "orders.pay" },
      { to: "/consultant/analytics", label: "Analytics", icon: ChartColumn },
    ],
  },
  {
    label: "Account",
    links: [
      { to: "/consultant/billing", label: "Billing", icon: ReceiptText, needs: "orders.read" },
      { to: TEAM_PATH, label: "Team", icon: UsersRound, needs: "team.manage" },
      { to: "/consultant/settings", label: "Settings", icon: Settings },
      { to: "/consultant/support", label: "Support", icon: LifeBuoy },
    ],
  },
];

/** An admin comes here for their own account, and needs the way back. */
const STAFF_GROUP: NavGroup = {
  label: "Staff",
  links: [{ to: "/admin", label: "Admin Panel", icon: ShieldCheck }],
};

export function PortalShell({ children }: { children: ReactNode }): ReactNode {
  const { user } = useRoot();
  const hasTeam = useRouteLoaderData<{ hasTeam: boolean }>("routes/consultant")?.hasTeam;
  // A client of one finds the team's page through Settings.
  const showsTeam = useLocation().pathname.startsWith(TEAM_PATH) || hasTeam;
  const own = GROUPS.map(({ label, links }) => ({
    label,
    links: links.filter(({ to }) => showsTeam || to !== TEAM_PATH),
  }));
  const groups = linksFor(usePortalCan(), user?.staffRole ? [...own, STAFF_GROUP] : own);
  return (
    <AppShell title="Client Portal" subtitle="Manage your services" groups={groups}>
      {children}
    </AppShell>
  );
}

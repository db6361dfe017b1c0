import { useLocation } from "@remix-run/react";
import {
  CalendarClock,
  ChartColumn,
  FileSignature,
  Hourglass,
  LayoutDashboard,
  LifeBuoy,
  ReceiptText,
  Repeat,
  Settings,
  ShieldCheck,
  UsersRound,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { CLIENT_RETAINERS_PATH } from "~/domain/orders/paths";
import { CLIENT_QUOTES_PATH } from "~/domain/quotes/quote";
import { usePortalCan } from "../hooks/use-can";
import { usePortalMenu } from "../hooks/use-portal-menu";
import { useRoot } from "../hooks/use-root";
import { AppShell, linksFor, type NavGroup } from "./app-shell";

const TEAM_PATH = "/consultant/team";
const QUICK_ORDER_PATH = "/consultant/quick-order";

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
      { to: CLIENT_RETAINERS_PATH, label: "Retainers", icon: Repeat },
      { to: QUICK_ORDER_PATH, label: "Quick Order", icon: Zap, needs: "orders.pay" },
      { to: "/consultant/analytics", label: "Analytics", icon: ChartColumn },
    ],
  },
  {
    label: "Account",
    links: [
      { to: "/consultant/billing", label: "Billing", icon: ReceiptText, needs: "orders.read" },
      { to: CLIENT_QUOTES_PATH, label: "Quotes", icon: FileSignature, needs: "quotes.read" },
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
  const { pathname } = useLocation();
  const portal = usePortalMenu();
  // A client of one finds the team's page through Settings.
  const isHidden: Record<string, boolean> = {
    [TEAM_PATH]: !portal?.hasTeam,
    [CLIENT_RETAINERS_PATH]: !portal?.hasRetainers,
    [CLIENT_QUOTES_PATH]: !portal || portal.openQuotes === null,
    [QUICK_ORDER_PATH]: portal?.hasQuickOrder === false,
  };
  const own = GROUPS.map(({ label, links }) => ({
    label,
    links: links.filter(({ to }) => !isHidden[to] || pathname.startsWith(to)),
  }));
  const groups = linksFor(usePortalCan(), user?.staffRole ? [...own, STAFF_GROUP] : own);
  return (
    <AppShell title="Client Portal" subtitle="Manage your services" groups={groups}>
      {children}
    </AppShell>
  );
}

import {
  CalendarClock,
  ChartColumn,
  Hourglass,
  LayoutDashboard,
  LifeBuoy,
  ReceiptText,
  Settings,
  ShieldCheck,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { AppShell, linksFor, type NavGroup } from "./app-shell";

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
  const groups = linksFor(user?.clientRole, user?.staffRole ? [...GROUPS, STAFF_GROUP] : GROUPS);
  return (
    <AppShell title="Client Portal" subtitle="Manage your services" groups={groups}>
      {children}
    </AppShell>
  );
}

import {
  CalendarClock,
  ChartColumn,
  Hourglass,
  LayoutDashboard,
  LifeBuoy,
  ReceiptText,
  Settings,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { AppShell, type NavGroup } from "./app-shell";

const GROUPS: NavGroup[] = [
  {
    label: "Main",
    links: [
      { to: "/consultant", label: "Dashboard", icon: LayoutDashboard },
      { to: "/consultant/sessions", label: "Sessions", icon: CalendarClock },
      { to: "/consultant/hours", label: "Hours", icon: Hourglass },
      { to: "/consultant/quick-order", label: "Quick Order", icon: Zap },
      { to: "/consultant/analytics", label: "Analytics", icon: ChartColumn },
    ],
  },
  {
    label: "Account",
    links: [
      { to: "/consultant/billing", label: "Billing", icon: ReceiptText },
      { to: "/consultant/settings", label: "Settings", icon: Settings },
      { to: "/consultant/support", label: "Support", icon: LifeBuoy },
    ],
  },
];

export function PortalShell({ children }: { children: ReactNode }): ReactNode {
  return (
    <AppShell title="Client Portal" subtitle="Manage your services" groups={GROUPS}>
      {children}
    </AppShell>
  );
}

import {
  Archive,
  ArrowDownUp,
  CalendarDays,
  CreditCard,
  Inbox,
  LayoutDashboard,
  LifeBuoy,
  Mail,
  ScrollText,
  Settings,
  Timer,
  UserRound,
  UsersRound,
} from "lucide-react";
import type { ReactNode } from "react";
import { AppShell, type NavGroup } from "./app-shell";

const GROUPS: NavGroup[] = [
  {
    label: "Business",
    links: [
      { to: "/admin", label: "Overview", icon: LayoutDashboard },
      { to: "/admin/users", label: "User Management", icon: UsersRound },
      { to: "/admin/sessions", label: "Session Management", icon: Timer },
      { to: "/admin/calendar", label: "Calendar", icon: CalendarDays },
      { to: "/admin/payments", label: "Payments", icon: CreditCard },
      { to: "/admin/support-tickets", label: "Support Tickets", icon: LifeBuoy },
      { to: "/admin/leads", label: "Leads", icon: Inbox },
    ],
  },
  {
    label: "System",
    links: [
      { to: "/admin/settings", label: "Settings", icon: Settings },
      { to: "/admin/data", label: "Import & Export", icon: ArrowDownUp },
      { to: "/admin/backups", label: "Backups", icon: Archive },
      { to: "/admin/mail", label: "Mail", icon: Mail },
      { to: "/admin/audit", label: "Audit Log", icon: ScrollText },
      { to: "/consultant/settings", label: "My Account", icon: UserRound },
    ],
  },
];

export function AdminShell({ children }: { children: ReactNode }): ReactNode {
  return (
    <AppShell title="Admin Panel" subtitle="Run the business" groups={GROUPS}>
      {children}
    </AppShell>
  );
}

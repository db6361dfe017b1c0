import {
  Archive,
  ArrowDownUp,
  Building2,
  CalendarDays,
  CreditCard,
  IdCard,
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
import { useStaffCan } from "../hooks/use-can";
import { AppShell, linksFor, type NavGroup } from "./app-shell";
import { PanelSearch } from "./panel-search";

const GROUPS: NavGroup[] = [
  {
    label: "Business",
    links: [
      { to: "/admin", label: "Overview", icon: LayoutDashboard },
      { to: "/admin/clients", label: "Clients", icon: Building2, needs: "clients.read" },
      { to: "/admin/users", label: "User Management", icon: UsersRound, needs: "users.manage" },
      { to: "/admin/sessions", label: "Session Management", icon: Timer, needs: "sessions.read" },
      { to: "/admin/calendar", label: "Calendar", icon: CalendarDays, needs: "calendar.manage" },
      { to: "/admin/payments", label: "Payments", icon: CreditCard, needs: "payments.manage" },
      {
        to: "/admin/support-tickets",
        label: "Support Tickets",
        icon: LifeBuoy,
        needs: "tickets.handle",
      },
      { to: "/admin/leads", label: "Leads", icon: Inbox, needs: "leads.handle" },
    ],
  },
  {
    label: "System",
    links: [
      { to: "/admin/settings", label: "Settings", icon: Settings, needs: "site.manage" },
      { to: "/admin/staff", label: "Staff", icon: IdCard, needs: "users.manage" },
      { to: "/admin/data", label: "Import & Export", icon: ArrowDownUp, needs: "reports.read" },
      { to: "/admin/backups", label: "Backups", icon: Archive, needs: "site.manage" },
      { to: "/admin/mail", label: "Mail", icon: Mail, needs: "site.manage" },
      { to: "/admin/audit", label: "Audit Log", icon: ScrollText, needs: "site.manage" },
      { to: "/consultant/settings", label: "My Account", icon: UserRound },
    ],
  },
];

export function AdminShell({ children }: { children: ReactNode }): ReactNode {
  const groups = linksFor(useStaffCan(), GROUPS);
  return (
    <AppShell title="Admin Panel" subtitle="Run the business" groups={groups}>
      <PanelSearch />
      {children}
    </AppShell>
  );
}

import {
  Archive,
  ArrowDownUp,
  Building2,
  CalendarDays,
  ChartColumn,
  Clock,
  CreditCard,
  FileSignature,
  IdCard,
  Inbox,
  KeyRound,
  LayoutDashboard,
  LifeBuoy,
  Mail,
  Palette,
  PanelsTopLeft,
  Repeat,
  ScrollText,
  Settings,
  Tags,
  Timer,
  UserRound,
  UsersRound,
  Webhook,
} from "lucide-react";
import type { ReactNode } from "react";
import type { ShownTimer } from "~/domain/reports/work/timers.server";
import { useStaffCan } from "../hooks/use-can";
import { TimerControl, WaitingTimers } from "../work/timer-control";
import { AppShell, linksFor, type NavGroup } from "./app-shell";
import { PanelSearch } from "./panel-search";

const GROUPS: NavGroup[] = [
  {
    label: "Business",
    links: [
      { to: "/admin", label: "Overview", icon: LayoutDashboard },
      { to: "/admin/clients", label: "Clients", icon: Building2, needs: "clients.read" },
      { to: "/admin/users", label: "User Management", icon: UsersRound, needs: "users.manage" },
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
    label: "Work",
    links: [
      { to: "/admin/sessions", label: "Session Management", icon: Timer, needs: "sessions.read" },
      { to: "/admin/time", label: "Time", icon: Clock, needs: "sessions.read" },
      { to: "/admin/calendar", label: "Calendar", icon: CalendarDays, needs: "calendar.manage" },
    ],
  },
  {
    label: "Money",
    links: [
      {
        to: "/admin/payments",
        label: "Payments",
        icon: CreditCard,
        covers: "/admin/invoices",
        needs: "payments.manage",
      },
      { to: "/admin/quotes", label: "Quotes", icon: FileSignature, needs: "payments.manage" },
      { to: "/admin/retainers", label: "Retainers", icon: Repeat, needs: "payments.manage" },
      { to: "/admin/reports", label: "Reports", icon: ChartColumn, needs: "reports.read" },
    ],
  },
  {
    label: "Your Site",
    links: [
      { to: "/admin/settings", label: "Settings", icon: Settings, needs: "site.manage" },
      { to: "/admin/catalog", label: "Catalogue", icon: Tags, needs: "site.manage" },
      { to: "/admin/pages", label: "Pages", icon: PanelsTopLeft, needs: "site.manage" },
      { to: "/admin/brand", label: "Brand", icon: Palette, needs: "site.manage" },
    ],
  },
  {
    label: "System",
    isSeldomUsed: true,
    links: [
      { to: "/admin/staff", label: "Staff", icon: IdCard, needs: "users.manage" },
      { to: "/admin/data", label: "Import & Export", icon: ArrowDownUp, needs: "reports.read" },
      { to: "/admin/api-keys", label: "API Keys", icon: KeyRound, needs: "site.manage" },
      { to: "/admin/backups", label: "Backups", icon: Archive, needs: "site.manage" },
      { to: "/admin/mail", label: "Mail", icon: Mail, needs: "site.manage" },
      { to: "/admin/webhooks", label: "Webhooks", icon: Webhook, needs: "site.manage" },
      { to: "/admin/audit", label: "Audit Log", icon: ScrollText, needs: "site.manage" },
      { to: "/consultant/settings", label: "My Account", icon: UserRound },
    ],
  },
];

interface AdminShellProps {
  /** The viewer's own. An error page does not know them. */
  timers?: ShownTimer[];
  children: ReactNode;
}

export function AdminShell({ timers, children }: AdminShellProps): ReactNode {
  const can = useStaffCan();
  const groups = linksFor(can, GROUPS);
  return (
    <AppShell title="Admin Panel" subtitle="Run the business" groups={groups}>
      <div className="flex flex-wrap items-center gap-3 lg:-mt-5 lg:-mb-3">
        {timers && can("work.log") && (
          <TimerControl running={timers.find(({ isRunning }) => isRunning)} />
        )}
        <PanelSearch />
      </div>
      {timers && <WaitingTimers timers={timers.filter(({ isRunning }) => !isRunning)} />}
      {children}
    </AppShell>
  );
}

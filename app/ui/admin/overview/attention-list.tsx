import { Link } from "@remix-run/react";
import { ChevronRight, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Attention } from "~/domain/reports/attention.server";
import { withQuery } from "~/web/shared/urls";
import { Badge, type Tone } from "../../kit/badge";
import { Card } from "../../kit/card";
import { EmptyState } from "../../kit/empty-state";

/** The most pressing first. */
const ITEMS: { kind: keyof Attention; label: string; to: string; tone: Tone }[] = [
  { kind: "disputes", label: "Open disputes", to: "/admin/payments?status=disputed", tone: "red" },
  { kind: "flaggedPayments", label: "Flagged payments", to: "/admin/payments", tone: "red" },
  { kind: "calendarProblems", label: "Calendar problems", to: "/admin/calendar", tone: "red" },
  { kind: "stoppedWebhooks", label: "Webhooks turned off", to: "/admin/webhooks", tone: "red" },
  { kind: "failedMail", label: "Failed mail", to: "/admin/mail?status=failed", tone: "red" },
  {
    kind: "pausedMail",
    label: "Mail waiting: sending is paused",
    to: "/admin/mail?status=queued",
    tone: "red",
  },
  {
    kind: "mailWithoutSmtp",
    label: "Mail waiting: SMTP is not set up",
    to: "/admin/mail?status=queued",
    tone: "orange",
  },
  {
    kind: "delayedMail",
    label: "Mail waiting over an hour",
    to: "/admin/mail?status=queued",
    tone: "orange",
  },
  {
    kind: "failingWebhooks",
    label: "Webhooks failing for over an hour",
    to: "/admin/webhooks",
    tone: "orange",
  },
  {
    kind: "missedSessions",
    label: "Missed sessions",
    to: "/admin/sessions?status=missed",
    tone: "orange",
  },
  {
    kind: "waitingTickets",
    label: "Tickets waiting for a reply",
    to: "/admin/support-tickets?waiting=yes",
    tone: "yellow",
  },
  { kind: "heldMail", label: "Held mail", to: "/admin/support-tickets/mail", tone: "yellow" },
  { kind: "newLeads", label: "New leads", to: "/admin/leads?status=new", tone: "yellow" },
  {
    kind: "quotesToBill",
    label: "Accepted quotes to invoice",
    to: "/admin/quotes?status=to-bill",
    tone: "yellow",
  },
  {
    kind: "draftRenewals",
    label: "Renewals to review",
    to: "/admin/payments?status=draft",
    tone: "yellow",
  },
  {
    kind: "draftInvoices",
    label: "Draft invoices to issue",
    to: "/admin/payments?status=draft",
    tone: "yellow",
  },
  {
    kind: "clientsWithUnbilledWork",
    label: "Clients with unbilled work",
    to: "/admin/time/unbilled",
    tone: "yellow",
  },
  {
    kind: "unpaidInvoices",
    label: "Unpaid invoices",
    to: "/admin/payments?status=open",
    tone: "grey",
  },
  {
    kind: "unscheduledSessions",
    label: "Unscheduled sessions",
    to: "/admin/sessions?status=pending",
    tone: "grey",
  },
];

interface AttentionListProps {
  attention: Partial<Attention>;
  /** Whose missed sessions are counted. Null means everyone's. */
  staffId: string | null;
}

export function AttentionList({ attention, staffId }: AttentionListProps): ReactNode {
  const waiting = ITEMS.filter(({ kind }) => attention[kind]);
  const missedPath = withQuery("/admin/sessions", { status: "missed", staff: staffId });
  return (
    <Card title="Needs Attention">
      {waiting.length === 0 ? (
        <EmptyState icon={CircleCheck} title="Nothing is waiting for you" />
      ) : (
        <ul className="-my-2.5 divide-y text-sm">
          {waiting.map(({ kind, label, to, tone }) => (
            <li key={kind}>
              <Link
                to={kind === "missedSessions" ? missedPath : to}
                className="flex items-center gap-2 py-2.5 font-medium hover:text-brand"
              >
                <span className="mr-auto">{label}</span>
                <Badge tone={tone}>{attention[kind]?.toLocaleString("en-US")}</Badge>
                <ChevronRight className="size-4 shrink-0 text-muted" />
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import { isOwed } from "~/domain/orders/labels";
import { adminOrderPath } from "~/domain/orders/paths";
import type { ClientFile } from "~/domain/reports/client-file.server";
import { accountKey, accountName } from "~/domain/statements/statement";
import { adminTicketPath, ticketReference } from "~/domain/tickets/ticket";
import { withQuery } from "~/web/shared/urls";
import { useServiceName } from "../../hooks/use-services";
import { Card } from "../../kit/card";
import { Time } from "../../kit/time";
import { HoursMeter } from "../../portal/hours-meter";
import { OrderBadge } from "../../portal/order-badge";
import { OrderNote } from "../../portal/order-money";
import { SessionBadges } from "../../sessions/session-badges";
import { StatusBadge } from "../../tickets/badges";

interface Line {
  id: string;
  title: ReactNode;
  note: ReactNode;
  badge?: ReactNode;
}

/** `email` finds the client in the full list. */
type Records<Part extends keyof ClientFile> = Pick<ClientFile, Part> & { email: string };

interface RecordsCardProps {
  title: string;
  /** The list that has them all. */
  listPath: string;
  lines: Line[];
}

function RecordsCard({ title, listPath, lines }: RecordsCardProps): ReactNode {
  const link = (
    <Link to={listPath} className="link text-sm leading-7">
      All {title.toLowerCase()}
    </Link>
  );
  return (
    <Card title={title} actions={lines.length > 0 && link}>
      {lines.length === 0 && <p className="text-sm text-muted">None yet.</p>}
      <ul className="divide-y text-sm">
        {lines.map((line) => (
          <li key={line.id} className="flex items-center gap-4 py-3 first:pt-0 last:pb-0">
            <div className="min-w-0 flex-1">
              <div className="font-semibold wrap-anywhere">{line.title}</div>
              <div className="text-muted">{line.note}</div>
            </div>
            {line.badge}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function BalanceRecords({ email, balances }: Records<"balances">): ReactNode {
  const serviceName = useServiceName();
  const lines = balances.map((balance) => ({
    id: accountKey(balance),
    title: accountName(balance, serviceName),
    note: <HoursMeter name={accountName(balance, serviceName)} figures={balance} />,
  }));
  const listPath = withQuery("/admin/sessions", { tab: "hours", q: email });
  return <RecordsCard title="Hours" listPath={listPath} lines={lines} />;
}

export function SessionRecords({ email, sessions }: Records<"sessions">): ReactNode {
  const lines = sessions.map((session) => ({
    id: session.id,
    title: `${session.serviceName}, ${formatHours(session.minutes)}`,
    note: <Time at={session.at} />,
    badge: <SessionBadges session={session} />,
  }));
  const listPath = withQuery("/admin/sessions", { q: email });
  return <RecordsCard title="Sessions" listPath={listPath} lines={lines} />;
}

export function OrderRecords({ email, orders }: Records<"orders">): ReactNode {
  const lines = orders.map((order) => ({
    id: order.id,
    title: (
      <Link to={adminOrderPath(order.id)} className="link">
        {order.productName}, {formatMoney(order.priceCents)}
      </Link>
    ),
    note: (
      <>
        {order.standing !== "draft" && (
          <>
            <OrderNote order={order} /> ·{" "}
          </>
        )}
        <Time at={order.createdAt} as="date" />
        {isOwed(order.standing) && order.dueOn && ` · due ${formatDate(order.dueOn)}`}
        {isOwed(order.standing) &&
          order.outstandingCents !== order.priceCents &&
          ` · ${formatMoney(order.outstandingCents)} outstanding`}
      </>
    ),
    badge: <OrderBadge {...order} />,
  }));
  const listPath = withQuery("/admin/payments", { q: email });
  return <RecordsCard title="Orders" listPath={listPath} lines={lines} />;
}

export function TicketRecords({ email, tickets }: Records<"tickets">): ReactNode {
  const lines = tickets.map((ticket) => ({
    id: ticket.id,
    title: (
      <Link to={adminTicketPath(ticket.id)} className="link">
        {ticket.subject}
      </Link>
    ),
    note: (
      <>
        {ticketReference(ticket.id)} · <Time at={ticket.updatedAt} />
      </>
    ),
    badge: <StatusBadge status={ticket.status} />,
  }));
  const listPath = withQuery("/admin/support-tickets", { q: email });
  return <RecordsCard title="Tickets" listPath={listPath} lines={lines} />;
}

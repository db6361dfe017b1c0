import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatDate, formatMoney } from "~/domain/basics/format";
import { adminOrderPath } from "~/domain/orders/paths";
import type { AdminSession } from "~/domain/reports/sessions/admin-list.server";
import { describeUncovered } from "~/domain/work/fates";
import { type Column, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { SessionBadges } from "../../sessions/session-badges";
import { ClientLink } from "./client-link";
import { SessionActions } from "./session-actions";

const BILL_LABELS = {
  open: "Unpaid",
  processing: "Processing",
  paid: "Paid",
  cancelled: "Bill cancelled",
};

function clientCell({ client, person }: AdminSession): ReactNode {
  const email = (
    <div title={client.email} className="truncate @2xl:max-w-32 @4xl:max-w-56">
      {client.email}
    </div>
  );
  return (
    <TwoLines
      main={<ClientLink client={client} />}
      note={
        <>
          {email}
          {person && <div>For {person}</div>}
        </>
      }
    />
  );
}

function sessionCell({ serviceName, title, consultant }: AdminSession): ReactNode {
  const note = (
    <>
      {title}

      {consultant && <div className="font-medium text-ink">With {consultant}</div>}
    </>
  );
  return <TwoLines main={serviceName} note={note} />;
}

function statusCell(session: AdminSession): ReactNode {
  const at = session.finishedAt ?? session.startsAt ?? session.createdAt;
  const when = <Time at={at} as={session.status === "scheduled" ? "dateTime" : "date"} />;
  return (
    <TwoLines
      main={<SessionBadges session={session} />}
      note={session.workedOn ? formatDate(session.workedOn) : when}
    />
  );
}

function billing({
  bill,
  paysAfterwards,
  finishedAt,
  priceCents,
  uncovered,
}: AdminSession): ReactNode {
  if (!paysAfterwards) return describeUncovered(uncovered) || "Prepaid";
  if (!bill) return finishedAt && priceCents !== null ? "Not billed" : "Afterwards";
  return (
    <Link to={adminOrderPath(bill.id)} className="link">
      {BILL_LABELS[bill.status]}
    </Link>
  );
}

function timeCell(session: AdminSession): ReactNode {
  const { minutes, usedMinutes, priceCents } = session;
  return (
    <TwoLines
      main={usedMinutes === null ? `${minutes} min` : `${usedMinutes} of ${minutes} min`}
      note={
        <>
          {priceCents !== null && `${formatMoney(priceCents)} · `}
          {billing(session)}
        </>
      }
    />
  );
}

export const SESSION_COLUMNS: Column<AdminSession>[] = [
  { header: "Client", cell: clientCell },
  { header: "Session", cell: sessionCell },
  { header: "Status", cell: statusCell },
  { header: "Time", kind: "number", cell: timeCell },
  { header: "Actions", kind: "actions", cell: (row) => <SessionActions session={row} /> },
];

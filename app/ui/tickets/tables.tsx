import type { SerializeFrom } from "@remix-run/node";
import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { fullName } from "~/domain/basics/format";
import { shownAddress } from "~/domain/privacy/deleted-user";
import type {
  ClientTicketSummary,
  StaffTicketSummary,
  TicketSummary,
} from "~/domain/tickets/lists.server";
import { adminTicketPath, isSettled, ticketPath, ticketReference } from "~/domain/tickets/ticket";
import { ButtonLink } from "../kit/button";
import { DeleteLink } from "../kit/delete-link";
import { type Column, TwoLines } from "../kit/table";
import { Time } from "../kit/time";
import { NewReplyMark, PriorityBadge, StatusBadge, WaitingMark } from "./badges";

type Row = SerializeFrom<TicketSummary>;
type ClientRow = SerializeFrom<ClientTicketSummary>;
type StaffRow = SerializeFrom<StaffTicketSummary>;

function Subject({ ticket, to, note }: { ticket: Row; to: string; note: ReactNode }): ReactNode {
  return (
    <TwoLines
      main={
        <Link to={to} className="link font-semibold">
          {ticket.subject}
        </Link>
      }
      note={
        <span className="flex flex-wrap items-center gap-x-2">
          {ticketReference(ticket.id)} {note}
        </span>
      }
    />
  );
}

const COMMON_COLUMNS: Column<Row>[] = [
  { header: "Service", cell: ({ serviceName }) => serviceName },
  { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
  { header: "Priority", cell: ({ priority }) => <PriorityBadge priority={priority} /> },
  { header: "Created", cell: ({ createdAt }) => <Time at={createdAt} as="date" /> },
];

function progress({ status, awaitsStaff, hasUnreadReply }: Row): ReactNode {
  if (hasUnreadReply) return <NewReplyMark />;
  if (isSettled(status)) return null;
  return `· ${awaitsStaff ? "With our team" : "We have replied"}`;
}

function clientNote(ticket: ClientRow): ReactNode {
  return (
    <>
      {ticket.colleague && `· ${ticket.colleague} `}
      {progress(ticket)}
    </>
  );
}

export const CLIENT_COLUMNS: Column<ClientRow>[] = [
  {
    header: "Subject",
    cell: (ticket) => (
      <Subject ticket={ticket} to={ticketPath(ticket.id)} note={clientNote(ticket)} />
    ),
  },
  ...COMMON_COLUMNS,
  { header: "Updated", cell: ({ updatedAt }) => <Time at={updatedAt} as="date" /> },
];

export const STAFF_COLUMNS: Column<StaffRow>[] = [
  {
    header: "Subject",
    cell: (ticket) => (
      <Subject
        ticket={ticket}
        to={adminTicketPath(ticket.id)}
        note={ticket.awaitsStaff && <WaitingMark />}
      />
    ),
  },
  {
    header: "Customer",
    cell: ({ person }) => (
      <div title={shownAddress(person.email)} className="*:truncate @2xl:max-w-40 @6xl:max-w-56">
        <TwoLines main={fullName(person)} note={shownAddress(person.email)} />
      </div>
    ),
  },
  ...COMMON_COLUMNS,
  {
    header: "Actions",
    kind: "actions",
    cell: ({ id }) => (
      <div className="flex gap-1">
        <ButtonLink to={adminTicketPath(id)} variant="secondary" size="sm">
          View
        </ButtonLink>
        <DeleteLink to={`${adminTicketPath(id)}/delete`} />
      </div>
    ),
  },
];

import type { SerializeFrom } from "@remix-run/node";
import { Link } from "@remix-run/react";
import { MailCheck } from "lucide-react";
import type { ReactNode } from "react";
import {
  HOLD_REASONS,
  INCOMING_KEPT_DAYS,
  INCOMING_MAIL_PATH,
  incomingMailPath,
  SET_ASIDE_KEPT_DAYS,
  STATUS_LABELS,
  type View,
} from "~/domain/mail-in/incoming";
import type { IncomingList, IncomingRow } from "~/domain/mail-in/lists.server";
import { withQuery } from "~/web/shared/urls";
import { Badge } from "../../kit/badge";
import { ButtonLink } from "../../kit/button";
import { EmptyState } from "../../kit/empty-state";
import { Tabs } from "../../kit/filters";
import { ActionButton } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";

type Row = SerializeFrom<IncomingRow>;

const VIEWS: { view: View; label: string; about: string }[] = [
  {
    view: "held",
    label: "Held",
    about: `Mail that waits for you to decide. Its senders have had no answer. It is deleted after ${INCOMING_KEPT_DAYS} days.`,
  },
  { view: "filed", label: "Filed", about: "Mail that became a ticket, a reply, a note or a lead." },
  {
    view: "aside",
    label: "Set Aside",
    about: `Automatic answers, bounces and what you discarded. It is deleted after ${SET_ASIDE_KEPT_DAYS} days.`,
  },
];

export function senderLine(mail: Pick<Row, "senderName" | "senderAddress">): string {
  const { senderName, senderAddress } = mail;
  if (!senderAddress) return "Unknown sender";
  return senderName ? `${senderName} (${senderAddress})` : senderAddress;
}

export function subjectLine({ subject }: Pick<Row, "subject">): string {
  return subject || "(No subject)";
}

const COLUMNS: Column<Row>[] = [
  {
    header: "Mail",
    cell: (mail) => (
      <TwoLines
        main={
          <Link to={incomingMailPath(mail.id)} className="link">
            {subjectLine(mail)}
          </Link>
        }
        note={senderLine(mail)}
      />
    ),
  },
  {
    header: "Status",
    cell: ({ status, holdReason }) =>
      status === "held" && holdReason ? (
        <p className="max-w-72 text-muted">{HOLD_REASONS[holdReason]}</p>
      ) : (
        <Badge>{STATUS_LABELS[status]}</Badge>
      ),
  },
  { header: "Received", cell: (mail) => <Time at={mail.createdAt} /> },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ id, status }) => (
      <>
        <ButtonLink to={incomingMailPath(id)} variant="secondary" size="sm">
          {status === "held" ? "Review" : "View"}
        </ButtonLink>
        {status === "held" && (
          <ActionButton intent="discard" action={incomingMailPath(id)} variant="dangerGhost">
            Discard
          </ActionButton>
        )}
      </>
    ),
  },
];

export function IncomingMailList({ list }: { list: SerializeFrom<IncomingList> }): ReactNode {
  return (
    <Page
      title="Incoming Mail"
      back={{ to: "/admin/support-tickets", label: "Support Tickets" }}
      description={VIEWS.find(({ view }) => view === list.view)?.about}
    >
      {!list.address && (
        <Notice tone="yellow" title="No mail can come in">
          Set IMAP_URL or INBOUND_MAIL_SECRET on the server to turn it on.
        </Notice>
      )}
      <Tabs
        label="Mail views"
        tabs={VIEWS.map(({ view, label }) => ({
          label: view === "held" ? `${label} (${list.heldCount})` : label,
          to: withQuery(INCOMING_MAIL_PATH, { view: view === "held" ? undefined : view }),
          isCurrent: view === list.view,
        }))}
      />
      <PagedTable
        caption="Incoming mail"
        columns={COLUMNS}
        list={list.mails}
        empty={
          <EmptyState icon={MailCheck} title="No mail here">
            {list.address && `Clients can write to ${list.address}, or reply to a ticket's emails.`}
          </EmptyState>
        }
      />
    </Page>
  );
}

import type { SerializeFrom } from "@remix-run/node";
import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { leadPath } from "~/domain/leads/lead";
import {
  HOLD_REASONS,
  INCOMING_MAIL_PATH,
  incomingMailPath,
  isFiled,
  STATUS_LABELS,
} from "~/domain/mail-in/incoming";
import type { IncomingDetails } from "~/domain/mail-in/lists.server";
import { adminTicketPath, ticketReference } from "~/domain/tickets/ticket";
import { Card, Facts } from "../../kit/card";
import { DownloadLink } from "../../kit/download-link";
import { ActionButton } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";
import { Time } from "../../kit/time";
import { WholeMessage } from "../../tickets/mail-origin";
import { Choices } from "./choices";
import { senderLine, subjectLine } from "./list";

type Props = { mail: SerializeFrom<IncomingDetails> };

function Details({ mail }: Props): ReactNode {
  const ticket = mail.ticketId && (
    <Link to={adminTicketPath(mail.ticketId)} className="link">
      {ticketReference(mail.ticketId)} {mail.ticketSubject}
    </Link>
  );
  const lead = mail.leadId && (
    <Link to={leadPath(mail.leadId)} className="link">
      Open the lead
    </Link>
  );
  return (
    <Facts
      facts={[
        ["From", senderLine(mail)],
        ["Received", <Time key="received" at={mail.createdAt} />],
        ["Status", STATUS_LABELS[mail.status]],
        ["Ticket", ticket],
        ["Lead", lead],
        ["Attachments", mail.fileNames.join("\n")],
        ["Left out", mail.leftOutNames.join("\n")],
      ]}
    />
  );
}

export function IncomingMailPage({ mail }: Props): ReactNode {
  const isHeld = mail.status === "held";
  return (
    <Page
      key={mail.id}
      title={subjectLine(mail)}
      back={{ to: INCOMING_MAIL_PATH, label: "Incoming Mail" }}
      actions={
        <>
          {mail.offersOriginal && (
            <DownloadLink href={`${incomingMailPath(mail.id)}/original`}>Original</DownloadLink>
          )}
          {isHeld && (
            <ActionButton intent="discard" variant="dangerGhost">
              Discard
            </ActionButton>
          )}
        </>
      }
    >
      {isHeld && mail.holdReason && (
        <Notice tone="yellow" title="Why it is held">
          {HOLD_REASONS[mail.holdReason]}
        </Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <Card>
          <Details mail={mail} />
          <div className="mt-5 border-t pt-5">
            <p dir="auto" className="whitespace-pre-wrap">
              {mail.text || <span className="text-muted">No text.</span>}
            </p>
            <WholeMessage text={mail.wholeText} />
          </div>
        </Card>
        {mail.status !== "waiting" && !isFiled(mail.status) && <Choices mail={mail} />}
      </div>
    </Page>
  );
}

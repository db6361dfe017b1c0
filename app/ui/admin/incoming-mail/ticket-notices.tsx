import type { SerializeFrom } from "@remix-run/node";
import type { ReactNode } from "react";
import { HOLD_REASONS, incomingMailPath } from "~/domain/mail-in/incoming";
import type { MailAboutTicket } from "~/domain/mail-in/lists.server";
import { ButtonLink } from "../../kit/button";
import { Notice } from "../../kit/notice";
import { Time } from "../../kit/time";
import { senderLine } from "./list";

/** For staff, below a ticket's conversation. */
export function MailNotices({ held, bounces }: SerializeFrom<MailAboutTicket>): ReactNode {
  return (
    <>
      {bounces.map(({ id, recipient, reason, createdAt }) => (
        <Notice key={id} tone="red" title={`An email to ${recipient} bounced`}>
          <Time at={createdAt} /> · {reason}
        </Notice>
      ))}
      {held.map((mail) => (
        <Notice
          key={mail.id}
          tone="yellow"
          title={`Held email from ${senderLine(mail)}`}
          action={
            <ButtonLink to={incomingMailPath(mail.id)} variant="secondary" size="sm">
              Review
            </ButtonLink>
          }
        >
          <p>
            {mail.holdReason && HOLD_REASONS[mail.holdReason]} It is not on the client&apos;s page.
          </p>
          <p dir="auto" className="mt-2 line-clamp-3 whitespace-pre-wrap text-ink">
            {mail.text}
          </p>
        </Notice>
      ))}
    </>
  );
}

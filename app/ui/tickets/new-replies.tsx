import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import { ticketPath, ticketReference } from "~/domain/tickets/ticket";
import type { UnreadReplies } from "~/domain/tickets/unread.server";
import { ButtonLink } from "../kit/button";
import { Notice } from "../kit/notice";

/** For the client's dashboard. A ticket leaves it once the client has opened that ticket. */
export function NewReplies({ latest, ticketCount }: UnreadReplies): ReactNode {
  const [newest] = latest;
  if (!newest) return null;
  const isOnly = ticketCount === 1;
  return (
    <Notice
      title={
        isOnly ? "New reply to your ticket" : `New replies to ${formatCount(ticketCount, "ticket")}`
      }
      action={
        <ButtonLink
          to={isOnly ? ticketPath(newest.id) : "/consultant/support"}
          variant="secondary"
          size="sm"
        >
          {isOnly ? "Read Reply" : "View Tickets"}
        </ButtonLink>
      }
    >
      <ul>
        {latest.map(({ id, subject }) => (
          <li key={id}>
            <Link to={ticketPath(id)} className="inline-block py-0.5 underline underline-offset-2">
              {ticketReference(id)} <bdi>{subject}</bdi>
            </Link>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

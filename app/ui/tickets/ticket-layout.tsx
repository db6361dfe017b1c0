import type { SerializeFrom } from "@remix-run/node";
import type { ReactNode } from "react";
import type { Thread } from "~/domain/tickets/thread.server";
import { ticketReference } from "~/domain/tickets/ticket";
import { Card } from "../kit/card";
import { Page } from "../kit/page";
import { PriorityBadge, StatusBadge, WaitingMark } from "./badges";
import { Conversation } from "./conversation";

interface TicketLayoutProps {
  thread: SerializeFrom<Thread>;
  listPath: string;
  showsWaiting?: boolean;
  actions?: ReactNode;
  /** Between the conversation and the reply form. */
  notices?: ReactNode;
  replyForm: ReactNode;
  /** The cards beside the conversation. */
  children: ReactNode;
}

/** One ticket, as both the client and staff see it. */
export function TicketLayout(props: TicketLayoutProps): ReactNode {
  const { thread, listPath, showsWaiting, actions, notices, replyForm, children } = props;
  return (
    <Page
      // A draft belongs to its own ticket.
      key={thread.id}
      title={thread.subject}
      back={{ to: listPath, label: "Support Tickets" }}
      actions={actions}
      description={
        <span className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
          <span>
            {ticketReference(thread.id)} · {thread.serviceName}
          </span>
          <span className="flex gap-2">
            <StatusBadge status={thread.status} />
            <PriorityBadge priority={thread.priority} />
          </span>
          {showsWaiting && <WaitingMark />}
        </span>
      }
    >
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="grid grid-cols-1 gap-6">
          <Conversation thread={thread} />
          {notices}
          <Card>{replyForm}</Card>
        </div>
        <div className="grid grid-cols-1 gap-6">{children}</div>
      </div>
    </Page>
  );
}

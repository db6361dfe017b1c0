import type { ReactNode } from "react";
import type { LeadDetails } from "~/domain/leads/inbox.server";
import { pageLabel } from "~/domain/leads/source";
import { mailtoHref } from "~/platform/email-address";
import { telHref } from "~/web/shared/urls";
import { Facts } from "../../kit/card";
import { Time } from "../../kit/time";

export function LeadSummary({ lead }: { lead: LeadDetails }): ReactNode {
  const email = (
    <a href={mailtoHref(lead.email)} className="link">
      {lead.email}
    </a>
  );
  const phone = lead.phone && (
    <a href={telHref(lead.phone)} className="link">
      {lead.phone}
    </a>
  );
  return (
    <div className="mb-6 grid grid-cols-1 gap-4">
      <Facts
        facts={[
          ["Email", email],
          ["Phone", phone],
          ["Company", lead.company],
          ["Category", lead.category],
          ["Service", lead.specificService],
          ["Came from", pageLabel(lead.sourcePath)],
          ["Campaign", lead.campaign],
          ["Received", <Time at={lead.receivedAt} />],
          ["Reply due", lead.replyDueAt && <Time at={lead.replyDueAt} />],
        ]}
      />
      {lead.message && (
        <blockquote className="rounded-control bg-paper p-4 whitespace-pre-wrap">
          {lead.message}
        </blockquote>
      )}
    </div>
  );
}

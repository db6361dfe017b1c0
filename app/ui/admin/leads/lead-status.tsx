import type { ReactNode } from "react";
import type { LeadRow } from "~/domain/leads/inbox.server";
import { LEAD_STATUS_LABELS, type LeadStatus } from "~/domain/leads/lead";
import { Badge, type Tone } from "../../kit/badge";

const TONES: Record<LeadStatus, Tone> = {
  new: "blue",
  contacted: "yellow",
  won: "green",
  lost: "grey",
  spam: "orange",
};

export function LeadBadges({ lead }: { lead: LeadRow }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      <Badge tone={TONES[lead.status]}>{LEAD_STATUS_LABELS[lead.status]}</Badge>
      {lead.isOverdue && <Badge tone="red">Overdue</Badge>}
    </span>
  );
}

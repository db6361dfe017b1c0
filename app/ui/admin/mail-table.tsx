import { Mail } from "lucide-react";
import type { ReactNode } from "react";
import type { Paged } from "~/domain/basics/paging";
import type { MailRow } from "~/domain/mail/list.server";
import { Badge, type Tone } from "../kit/badge";
import { DialogLink } from "../kit/dialog";
import { EmptyState } from "../kit/empty-state";
import { ActionButton } from "../kit/form";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { Time } from "../kit/time";

const STATUSES: Record<MailRow["status"], { label: string; tone: Tone }> = {
  queued: { label: "Waiting", tone: "yellow" },
  sent: { label: "Sent", tone: "green" },
  failed: { label: "Failed", tone: "red" },
  dropped: { label: "Dropped", tone: "grey" },
};

export function MailBadge({ mail: { status, bouncedAt } }: { mail: MailRow }): ReactNode {
  if (bouncedAt) return <Badge tone="red">Bounced</Badge>;
  return <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>;
}

function hasStumbled({ status, attempts }: MailRow): boolean {
  return status === "failed" || (status === "queued" && attempts > 0);
}

const COLUMNS: Column<MailRow>[] = [
  { header: "Mail", cell: (mail) => <TwoLines main={mail.subject} note={mail.recipient} /> },
  {
    header: "Status",
    cell: (mail) => (
      <>
        <MailBadge mail={mail} />
        {(hasStumbled(mail) || mail.bouncedAt) && (
          <p className="mt-1 line-clamp-2 max-w-64 text-muted wrap-anywhere">{mail.lastError}</p>
        )}
      </>
    ),
  },
  { header: "Created", cell: (mail) => <Time at={mail.createdAt} /> },
  {
    header: "Actions",
    kind: "actions",
    cell: (mail) => (
      <>
        {hasStumbled(mail) && (
          <ActionButton intent="retry" hidden={{ mailId: mail.id }}>
            Retry
          </ActionButton>
        )}
        {mail.status === "failed" && (
          <ActionButton intent="discard" hidden={{ mailId: mail.id }} variant="dangerGhost">
            Discard
          </ActionButton>
        )}
        <DialogLink to={mail.id}>View</DialogLink>
      </>
    ),
  },
];

export function MailTable({ mails }: { mails: Paged<MailRow> }): ReactNode {
  return (
    <PagedTable
      caption="Outgoing mail"
      columns={COLUMNS}
      list={mails}
      empty={<EmptyState icon={Mail} title="No mail here" />}
    />
  );
}
